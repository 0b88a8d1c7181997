package lower

import (
	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/python/syntax"
	"github.com/grundy-dev/grundy/internal/rules/ir"
)

// This file calls the special methods by which instances take part in operators and builtins.

// special calls a special method. It gives nil if the value's class has none, or if that gives NotImplemented.
func (s *scope) special(v *value, name string, args ...*value) *value {
	if v.kind == memberKind && v.class.typ == nil {
		for _, member := range v.class.members {
			if defines(member.Type(), name) {
				s.refuse("%s is called on instances of several classes", name)
			}
		}
	}
	if result := s.flagSpecial(v, name, args); result != nil {
		return result
	}
	typ := v.instanceType()
	if !defines(typ, name) {
		return nil
	}
	m := lookUpMember(typ, name)
	if name == "__setattr__" && generatedBy(m) != nil {
		s.refuse("a frozen dataclass is changed")
	}
	result := s.withoutHandlers().call(s.bindMember(m, v, name), positional(args...))
	if result.kind == constantKind && result.constant.TypeName() == "NotImplementedType" {
		return nil
	}
	return result
}

// onlySpecial is special for an operation that has no other meaning.
func (s *scope) onlySpecial(v *value, name string, args ...*value) *value {
	result := s.special(v, name, args...)
	if result == nil {
		s.refuse("%s has no %s", describe(v), name)
	}
	return result
}

// operatorNames has the middle of the name of each operator's methods.
var operatorNames = map[eval.Op]string{
	eval.Add: "add", eval.Sub: "sub", eval.Mul: "mul", eval.Div: "truediv", eval.FloorDiv: "floordiv",
	eval.Mod: "mod", eval.Pow: "pow", eval.LShift: "lshift", eval.RShift: "rshift",
	eval.And: "and", eval.Or: "or", eval.Xor: "xor", eval.MatMul: "matmul",
}

// askInTurn calls a's direct method, and then b's reflected one. It gives nil if neither answers.
func (s *scope) askInTurn(a, b *value, direct, reflected string) *value {
	left, right := a.instanceType(), b.instanceType()
	if left != nil && right != nil && left != right && right.IsSubtype(left) && defines(right, reflected) {
		s.refuse("an operator is used on a class and its subclass") // for which Python may ask b first
	}
	if defines(left, direct) || defines(right, reflected) {
		a, b = s.materialize(a), s.materialize(b)
	}
	if result := s.special(a, direct, b); result != nil {
		return result
	}
	return s.step(operandStep).special(b, reflected, a)
}

// instanceBinary applies an operator of which an operand has a class. It gives nil if that has no say.
func (s *scope) instanceBinary(op eval.Op, a, b *value) *value {
	direct, reflected := "__"+operatorNames[op]+"__", "__r"+operatorNames[op]+"__"
	if a.instanceType() == b.instanceType() {
		reflected = ""
	}
	if result := s.askInTurn(a, b, direct, reflected); result != nil {
		return result
	}
	if defines(a.instanceType(), direct) {
		s.giveUp()
	}
	if x, y := s.plain(a), s.plain(b); x != a || y != b {
		return s.binary(op, x, y)
	}
	return nil
}

var unaryNames = map[syntax.Operator]string{syntax.Invert: "__invert__", syntax.USub: "__neg__", syntax.UAdd: "__pos__"}

// truthOfInstance is truthOf for one that is not a named tuple.
func (l *lowering) truthOfInstance(v *value) ir.Test {
	if result := l.here().special(v, "__bool__"); result != nil {
		if result.flavour != boolFlavour {
			l.refuse("__bool__ gives %s", describe(result))
		}
		return l.truthOf(result)
	}
	if defines(v.instanceType(), "__len__") {
		return l.truthOf(l.length(v))
	}
	if l.here().special(v, "__len__"); l.plain(v) != v { // the call refuses a choice among several classes
		return l.truthOf(l.plain(v))
	}
	return alwaysHolds
}

func (l *lowering) lengthOfInstance(v *value) *value {
	if plain := l.plain(v); plain != v && !defines(v.instanceType(), "__len__") {
		return l.length(plain)
	}
	return l.limited(l.asInt(l.here().onlySpecial(v, "__len__")), anyNatural)
}

// textOfInstance is Python's str, which a format with no spec gives too.
func (s *scope) textOfInstance(v *value) *value {
	isWritten := func(name string) bool { return lookUpMember(v.instanceType(), name).Kind == eval.MethodMember }
	if v.kind == memberKind && !isWritten("__format__") {
		return s.forEachMember(v, (*scope).str)
	}
	if !isWritten("__str__") || isWritten("__format__") {
		s.refuse("%s is made a string", describe(v))
	}
	text := s.plain(s.onlySpecial(v, "__str__"))
	if text.flavour != textFlavour {
		s.giveUp()
	}
	return text
}

// itemsOfInstance gives an iterator over them.
func (s *scope) itemsOfInstance(v *value) *value {
	if plain := s.plain(v); plain != v && !defines(v.instanceType(), "__iter__") {
		return plain
	}
	iterator := s.onlySpecial(v, "__iter__")
	if iterator.kind != streamKind {
		s.refuse("__iter__ gives %s", describe(iterator))
	}
	return iterator
}

// classPattern jumps unless a value is an instance of a class, with attributes that match.
func (s *scope) classPattern(n *syntax.MatchClass, v *value, no *label, captures *[]capture) {
	class := s.expr(n.Cls)
	if !class.isConstantOf(eval.KindType) {
		s.giveUp()
	}
	s.jumpIf(s.truthOf(s.isInstance(v, class)).Not(), no)
	var names []string
	if len(n.Patterns) > 0 {
		names = s.matchedNames(class)
	}
	if len(names) < len(n.Patterns) {
		s.giveUp()
	}
	for i, pattern := range n.Patterns {
		s.pattern(pattern, s.itemStep(i).attribute(v, names[i]), no, captures)
	}
	for i, pattern := range n.KwdPatterns {
		s.pattern(pattern, s.itemStep(len(n.Patterns)+i).attribute(v, n.KwdAttrs[i]), no, captures)
	}
}

// matchedNames gives the attributes that a class pattern takes by position.
func (s *scope) matchedNames(class *value) (names []string) {
	typ := class.constant.AsType()
	if typ.IsNamedTuple() && !defines(typ, "__match_args__") {
		return typ.FieldNames()
	}
	if typ.User == nil {
		s.refuse("this kind of pattern is used")
	}
	for _, name := range constantItems(s.attribute(class, "__match_args__").constant) {
		names = append(names, s.attributeName(name))
	}
	return names
}
