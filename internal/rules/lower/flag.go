package lower

import (
	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/rules/ir"
)

// The number of a value of a Flag has one bit for each member that is in it (see eval.Type.EnumValues).
// So its operators are those of its number.

var flagOperators = map[string]eval.Op{"__or__": eval.Or, "__and__": eval.And, "__xor__": eval.Xor}

// flagSpecial lowers a special method that a Flag has of itself. It gives nil for any other call.
func (s *scope) flagSpecial(v *value, name string, args []*value) *value {
	typ := v.instanceType()
	if typ == nil || !typ.NumbersFlags() || lookUpMember(typ, name).Kind != eval.GeneratedMember {
		return nil
	}
	class := s.classOf(typ)
	var bits []*value
	for _, operand := range append([]*value{v}, args...) {
		operand = s.open(operand)
		if operand.kind != memberKind || operand.class != class {
			return nil
		}
		bits = append(bits, number(operand.word, operand.bounds))
	}
	if op, found := flagOperators[name]; found {
		return class.member(s.binary(op, bits[0], bits[1]))
	}
	switch name {
	case "__invert__":
		return class.member(s.binary(eval.Xor, bits[0], integer(class.bounds().high)))
	case "__bool__":
		return s.toBool(bits[0])
	case "__contains__":
		return s.boolean(relate(ir.Equal, s.binary(eval.And, bits[0], bits[1]), bits[1]))
	}
	return nil
}
