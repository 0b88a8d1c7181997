package lower

import (
	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/rules/ir"
)

// Within a try that catches one of the usual errors, the code tests for that error just before the operation that
// would raise it. The operation itself is lowered as anywhere else.

// foresee jumps to the clause that catches an exception, if there is one, where a test holds.
func (s *scope) foresee(exception *eval.Type, fails func() ir.Test) {
	if to := s.handlers.find(exception); to != nil {
		s.jumpIf(fails(), to)
	}
}

// foreseeItem comes before container[key] is read or deleted.
func (s *scope) foreseeItem(container, key *value) {
	if s.handlers == nil {
		return
	}
	container = s.notNone(container)
	if container.flavour == dictFlavour {
		s.foresee(eval.KeyError, func() ir.Test { return s.contains(container, key).Not() })
	}
	s.foreseeIndex(container, key)
}

// foreseeIndex comes before container[key] is assigned.
func (s *scope) foreseeIndex(container, key *value) {
	if !isPlainSequence(container) || key.kind != intKind {
		return
	}
	s.foresee(eval.IndexError, func() ir.Test { return relate(ir.NotLess, key, s.length(container)) })
	s.foresee(eval.IndexError, func() ir.Test { return relate(ir.Less, key, s.negated(s.length(container))) })
}

func isPlainSequence(v *value) bool {
	return v.flavour == tupleFlavour || v.flavour == listFlavour || v.flavour == textFlavour
}

// foreseeDivision comes before an operator is applied.
func (s *scope) foreseeDivision(op eval.Op, a, b *value) {
	divides := op == eval.FloorDiv || op == eval.Mod || op == eval.Div
	if divides && a.isNumber() && b.kind == intKind {
		s.foresee(eval.ZeroDivisionError, func() ir.Test { return relate(ir.Equal, b, integer(0)) })
	}
}

// foreseeMethod comes before a method is called.
func (s *scope) foreseeMethod(self *value, name string, args arguments) {
	if s.handlers == nil || args.names != nil || len(args.positional) > 1 {
		return
	}
	if len(args.positional) == 0 {
		isDequePop := self.flavour == dequeFlavour && (name == "pop" || name == "popleft")
		if isDequePop || self.flavour == listFlavour && name == "pop" {
			s.foresee(eval.IndexError, func() ir.Test { return s.truthOf(self).Not() })
		}
		return
	}
	if args.positional[0].isStarred {
		return
	}
	arg := args.positional[0].value
	isAbsent := func() ir.Test { return s.step(operandStep).contains(self, arg).Not() }
	switch {
	case name == "pop" && (self.flavour == listFlavour || self.flavour == dictFlavour):
		s.foreseeItem(self, arg)
	case name == "remove" && self.flavour == setFlavour:
		s.foresee(eval.KeyError, isAbsent)
	case name == "remove" && self.flavour == listFlavour, name == "index" && isPlainSequence(self):
		s.foresee(eval.ValueError, isAbsent)
	}
}

// foreseeInt comes before int(text). It sees the strings that are empty, or have a printable ASCII character that no
// number has. Any other fault gives up.
func (s *scope) foreseeInt(text *value) {
	to := s.handlers.find(eval.ValueError)
	if to == nil {
		return
	}
	text = s.indexable(text)
	s.jumpIf(s.truthOf(text).Not(), to)
	s.eachIndex(s.length(text), func(i *value) {
		code := s.rawItem(text, i)
		s.block(func(allowed *label) {
			s.jumpIf(relate(ir.NotLess, integer(' '), code), allowed)
			s.jumpIf(relate(ir.Less, integer('~'), code), allowed)
			s.jumpIf(relate(ir.Below, s.minus(code, integer('0')), integer('9'-'0'+1)), allowed)
			for _, mark := range "+-_" {
				s.jumpIf(relate(ir.Equal, code, integer(int64(mark))), allowed)
			}
			s.jump(to)
		})
	})
}
