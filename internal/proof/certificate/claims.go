package certificate

import (
	"fmt"
	"math/big"
	"slices"

	"github.com/grundy-dev/grundy/internal/maths/automaton"
	"github.com/grundy-dev/grundy/internal/proof/arith"
	"github.com/grundy-dev/grundy/internal/proof/symbolic"
)

// This file has check 5: each claim says what the values do. Its statements are about the scope's unknowns.

// Refute gives inputs in the scope at which a claim raises an error, or does not agree with some values. It gives the
// numbers on the tracks of the scope's unknowns, or nil if there are no such inputs.
//
// Over a list of any length, package symbolic reads only "the xor of f(item)" as a number, and only "that xor is 0" as
// a condition, and gives f for both. Either claim is true if f is the Grundy value of each item, so that is checked.
func (c *Checker) Refute(v Values, claim Claim) []*big.Int {
	if !slices.Contains([]string{Losing, Drawn, Grundy}, claim.Subject) {
		automaton.Fail(saysNothingOf(claim.Subject))
	}
	formula := c.read(claim)
	var disagrees *arith.Cond
	if formula.Holds != nil {
		truth := c.Truth(v, claim.Subject)
		disagrees = arith.Choose(formula.Holds, arith.Not(truth), truth)
	} else {
		require(v.Grundy != nil && claim.Subject != Drawn, "it has no Grundy values")
		disagrees = arith.Not(c.hasGrundyValue(v.Grundy, c.Start.Parts, formula.Value))
	}
	fails := arith.And(c.Start.Holds, arith.Or(formula.Fault, disagrees))
	return c.Witness(c.Set(fails, len(c.Start.Free)))
}

// read gives what a claim says.
func (c *Checker) read(claim Claim) symbolic.Formula {
	if claim.Automaton == nil {
		return c.Start.Read(c.ctx, claim.Formula, c.Start.Free, claim.IsCondition())
	}
	require(!c.Start.OverHeaps && claim.Formula == "", "an automaton cannot read a list of any length")
	unknowns := make([]arith.Term, len(c.Start.Free))
	for track := range unknowns {
		unknowns[track] = arith.Variable(track)
	}
	set := c.Adopt(claim.Automaton, len(unknowns))
	return symbolic.Formula{Holds: arith.In(set, unknowns...), Fault: arith.False}
}

// Truth says that, by some values, the first position is lost or drawn, as the subject asks.
func (c *Checker) Truth(v Values, subject string) *arith.Cond {
	switch {
	case subject == Losing && v.Grundy != nil:
		return c.hasGrundyValue(v.Grundy, c.Start.Parts, arith.Number(0))
	case subject == Losing:
		return c.In(v.Losing, onlyPosition(c.Start.Parts))
	case subject == Drawn && v.Grundy == nil:
		return c.In(v.Drawn, onlyPosition(c.Start.Parts))
	}
	automaton.Fail(saysNothingOf(subject))
	return nil
}

func saysNothingOf(subject string) error { return fmt.Errorf("its values say nothing of %q", subject) }
