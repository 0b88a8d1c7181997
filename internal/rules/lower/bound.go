package lower

import (
	"github.com/grundy-dev/grundy/internal/python/eval"
)

// A bound function is one of Python's own that holds some values, as counts.get holds counts.

// boundCall lowers a call of a bound function.
type boundCall func(s *scope, held []*value, args arguments) *value

// boundFunction makes one that holds some values, which have been materialized.
func boundFunction(call boundCall, held ...*value) *value {
	return &value{kind: boundKind, bound: call, items: held}
}

// boundMethod gives a method that is not called at once, or nil if the table has no such method.
func (s *scope) boundMethod(self *value, name string) *value {
	if self.isConstantOf(eval.KindType) {
		return unboundMethod(self.constant.AsType(), name)
	}
	if _, found := findMethod(self, name); !found {
		return nil
	}
	call := func(s *scope, held []*value, args arguments) *value { return s.callMethod(held[0], name, args) }
	return boundFunction(call, s.materialize(self))
}

// methodOwners has the types whose methods can be taken from the type itself, as in map(str.upper, words).
var methodOwners = map[*eval.Type]flavour{
	eval.StrType:       textFlavour,
	eval.ListType:      listFlavour,
	eval.TupleType:     tupleFlavour,
	eval.SetType:       setFlavour,
	eval.FrozenSetType: frozenFlavour,
	eval.IntType:       plainInt,
}

// unboundMethod gives a method of such a type, or nil.
func unboundMethod(owner *eval.Type, name string) *value {
	f, isOwner := methodOwners[owner]
	sample := &value{kind: tupleKind, flavour: f}
	if f == plainInt {
		sample = integer(0)
	}
	if _, found := findMethod(sample, name); !found || !isOwner {
		return nil
	}
	return boundFunction(func(s *scope, _ []*value, args arguments) *value {
		first, rest := s.spread(args, 1)
		if len(first) == 0 {
			s.giveUp()
		}
		self := s.notNone(first[0])
		if methodOwner(self) != methodOwner(sample) || self.flavour != f && f != plainInt {
			s.giveUp()
		}
		args.positional = nil
		if rest != nil {
			args.positional = starred(rest).positional
		}
		return s.callMethod(self, name, args)
	})
}
