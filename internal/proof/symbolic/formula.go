package symbolic

import (
	"context"

	"github.com/grundy-dev/grundy/internal/proof/arith"
)

// Formula is what an expression over the parameters says.
type Formula struct {
	Holds *arith.Cond // nil if it was read as a number, or is about a nim-sum
	Value arith.Term  // for a list of any length, what each item adds to the nim-sum
	Fault *arith.Cond // where it may raise an error
}

// Read evaluates an expression over the parameters, with these terms for the unknowns, as a condition or as a number.
// It gives up by automaton.Fail.
func (s *Start) Read(ctx context.Context, expression string, free []arith.Term, isCondition bool) Formula {
	var f Formula
	run(ctx, s.file, func(m *machine) {
		v := m.apply(s.compile("the formula", expression), s.inputs(m, free)...)
		switch {
		case s.OverHeaps:
			f.Value = m.shareOfNimSum(v, isCondition)
		case isCondition:
			f.Holds = m.truth(v)
		default:
			f.Value = m.term(v)
		}
		f.Fault = arith.Or(m.faults...)
	})
	return f
}

// shareOfNimSum gives what each heap adds to a formula over a list of any length.
// A number must be a nim-sum, and a condition must be that one is 0.
func (m *machine) shareOfNimSum(formula value, isCondition bool) arith.Term {
	wanted := nimSumItself
	if isCondition {
		wanted = nimSumIsZero
	}
	total, isNimSum := formula.(nimSum)
	if !isNimSum || total.form != wanted {
		m.refuse("a formula over a list of any length that is not the xor of a value of each item")
	}
	return total.of
}
