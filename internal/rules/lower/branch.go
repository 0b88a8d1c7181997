package lower

import (
	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/python/syntax"
	"github.com/grundy-dev/grundy/internal/rules/ir"
)

// A condition is lowered to jumps, and no bool is made for it.

// conditional lowers a choice of two ways, by the truth of an expression.
func (s *scope) conditional(test syntax.Expr, then, otherwise func()) {
	s.either(func(no *label) { s.branch(test, false, no) }, then, otherwise)
}

// branch jumps if an expression's truth is as wanted, and otherwise goes on.
func (s *scope) branch(node syntax.Expr, want bool, to *label) {
	switch n := node.(type) {
	case *syntax.BoolOp:
		branchOn := func(i int, want bool, to *label) { s.branch(n.Values[i], want, to) }
		s.shortCircuit(n.Op, len(n.Values), branchOn, want, to)
		return
	case *syntax.Compare:
		s.branchOnChain(n, want, to)
		return
	case *syntax.UnaryOp:
		if n.Op == syntax.Not {
			s.branch(n.Operand, !want, to)
			return
		}
	}
	s.jumpIf(testIs(s.truthOf(s.expr(node)), want), to)
}

// branchOnChain is branch for a < b < c. That is a < b and b < c, but with b worked out once.
func (s *scope) branchOnChain(n *syntax.Compare, want bool, to *label) {
	left := s.expr(n.Left)
	branchOn := func(i int, want bool, to *label) {
		right := s.expr(n.Comparators[i])
		if i+1 < len(n.Ops) {
			right = s.materialize(right)
		}
		s.jumpIf(testIs(s.at(n).compare(n.Ops[i], left, right), want), to)
		left = right
	}
	s.shortCircuit(syntax.And, len(n.Ops), branchOn, want, to)
}

// operandBranch is branch for the operand at an index.
type operandBranch func(i int, want bool, to *label)

// shortCircuit is branch for some operands that are joined by And or by Or.
func (l *lowering) shortCircuit(op syntax.Operator, count int, branchOn operandBranch, want bool, to *label) {
	// One true operand makes an or true, and one false operand makes an and false.
	oneIsEnough := want == (op == syntax.Or)
	if oneIsEnough {
		for i := range count {
			branchOn(i, want, to)
		}
		return
	}
	l.block(func(notAll *label) {
		for i := range count - 1 {
			branchOn(i, !want, notAll)
		}
		branchOn(count-1, want, to)
	})
}

// truthOf gives the condition under which a value is true.
func (l *lowering) truthOf(v *value) ir.Test {
	if isVariant(v) {
		return l.testAcross(func(v []*value) ir.Test { return l.truthOf(v[0]) }, v)
	}
	if v.isInstance() {
		return l.truthOfInstance(v)
	}
	switch v.kind {
	case intKind:
		if v.test != nil {
			return *v.test
		}
		return relate(ir.NotEqual, v, integer(0))
	case noneKind, neverKind:
		return neverHolds
	case floatKind:
		return l.floatsEqual(v.word, floatConstant(0)).Not()
	case constantKind:
		return l.truthOf(l.fold(func(*eval.Thread) eval.Value { return eval.Bool(v.constant.Truth()) }))
	case maybeKind:
		return l.truthOf(l.decide(func(no *label) {
			l.jumpIf(isZero(v.word), no)
			l.jumpIf(l.truthOf(v.inner()).Not(), no)
		}))
	case longKind:
		return l.longsDiffer(v, integer(0))
	case maskKind:
		return l.anyBit(l.maskWords(v))
	case tupleKind, arrayKind, vectorKind, dictKind, viewKind, ropeKind, rangeKind:
		return l.truthOf(l.length(v))
	case moveKind, sumKind:
		l.refuse("the truth of a Move or a Sum is tested")
	}
	return alwaysHolds
}
