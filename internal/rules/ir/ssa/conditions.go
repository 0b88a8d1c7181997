package ssa

import "github.com/grundy-dev/grundy/internal/rules/ir"

// simplifyTest changes the test of a Select, a Guard or a Branch. It may leave it Always or Never.
func (s *simplifier) simplifyTest(v *Value) {
	for {
		v.Is = s.decide(v.Is, v.Args[0], v.Args[1])
		if v.Is == ir.Always || v.Is == ir.Never || !s.rewriteTest(v) {
			return
		}
	}
}

// rewriteTest makes a test look through one operation, and reports whether it could.
func (s *simplifier) rewriteTest(v *Value) bool {
	isEquality := v.Is.IsEquality()
	if isEquality && v.Args[0].Op == Const {
		v.Args[0], v.Args[1] = v.Args[1], v.Args[0]
	}
	a, b := v.Args[0], v.Args[1]
	switch {
	case b.Op != Const:
		return false
	case a.Op == ir.Select && a.Args[2].Op == Const && a.Args[3].Op == Const:
		// The test is not decided, so it may hold for just one of the two constants.
		first, second := s.decide(v.Is, a.Args[2], b), s.decide(v.Is, a.Args[3], b)
		if first == second {
			return false
		}
		v.Is = a.Is
		if first == ir.Never {
			v.Is = a.Is.Not()
		}
	case isEquality && b.Aux == 0 && (a.Op == ir.Sub || a.Op == ir.Xor):
	case isEquality && b.Aux == 1 && a.within(bounds{0, 1}):
		v.Is = v.Is.Not()
		v.Args[1] = s.constant(0)
		return true
	default:
		return false
	}
	v.Args[0], v.Args[1] = a.Args[0], a.Args[1]
	return true
}
