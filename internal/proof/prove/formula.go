package prove

import (
	"context"

	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/maths/automaton"
	"github.com/grundy-dev/grundy/internal/proof/arith"
	"github.com/grundy-dev/grundy/internal/proof/certificate"
)

// ErrNeedsValues is the error of claims that do not say enough about the positions that play reaches.
// Learn may still find the values, and Claim can then check the claims against those.
var ErrNeedsValues = diag.Inputf(
	"the formula says nothing of some positions that play reaches, and no automaton was found for them")

// mostRepairs bounds how many moves deep play may go outside the scope, where the formulas need not hold.
const mostRepairs = 24

// Prove proves some formulas, all or none, by taking the values of all positions from them. If one is about Grundy
// values, it must be the first. If one is false, the error is a *Refutation.
func (p *Prover) Prove(ctx context.Context, claims ...certificate.Claim) (*certificate.Proof, error) {
	p.ctx = ctx
	var proof *certificate.Proof
	err := inSomeSystem(p.system, func(system automaton.System) {
		// A formula that no proof can follow fails here, before any automaton is made.
		for _, claim := range claims {
			p.start.Read(ctx, claim.Formula, p.start.Free, claim.IsCondition())
		}
		if p.inputCells == nil {
			automaton.Fail(ErrNeedsValues)
		}
		var c *certificate.Checker
		proof, c = p.begin(system)
		p.conclude(proof, c, p.trueValues(c, claims), claims)
	})
	return proof, err
}

// trueValues gives values that pass their check. In the scope they are those that the claims give.
//
// Play may leave the scope, as when a formula for n >= 1 is wrong at 0. So each time that the check fails first outside
// the scope, the values there are replaced by those that follow from the moves. That mends them one move deeper.
func (p *Prover) trueValues(c *certificate.Checker, claims []certificate.Claim) certificate.Values {
	values := p.claimedValues(c, claims)
	inScope := c.Compile(p.inScope(c.Compiler, c.Cells))
	repair := func(old, next *automaton.DFA) *automaton.DFA {
		if old == nil {
			return nil
		}
		return c.Or(c.And(old, inScope), c.Without(next, inScope))
	}
	for repairs := 0; ; repairs++ {
		next, wrong := c.Step(values)
		if wrong.IsEmpty() {
			return values
		}
		first := p.leastRanked(c, wrong)
		if !c.And(first, inScope).IsEmpty() {
			automaton.Fail(p.refutation(c, claims, values, next, first))
		}
		if repairs == mostRepairs {
			automaton.Fail(ErrNeedsValues)
		}
		values.Losing = repair(values.Losing, next.Losing)
		values.Drawn = repair(values.Drawn, next.Drawn)
		values.Grundy = repair(values.Grundy, next.Grundy)
	}
}

// claimedValues reads the formulas at each position of the region. With no claim about draws, it supposes that there
// are none, and likewise for losses.
func (p *Prover) claimedValues(c *certificate.Checker, claims []certificate.Claim) certificate.Values {
	inRegion := func(cond *arith.Cond) *automaton.DFA { return c.And(c.Region, c.Compile(cond)) }
	values := noLossesOrDraws()
	for _, claim := range claims {
		formula := p.start.Read(p.ctx, claim.Formula, p.asInputs(c.Cells), claim.IsCondition())
		switch {
		case formula.Holds == nil:
			return certificate.Values{Grundy: inRegion(arith.Equal(formula.Value, arith.Variable(c.Width)))}
		case claim.Subject == certificate.Drawn:
			values.Drawn = inRegion(formula.Holds)
		default:
			values.Losing = inRegion(formula.Holds)
		}
	}
	return values
}

func noLossesOrDraws() certificate.Values {
	return certificate.Values{Losing: automaton.Constant(false), Drawn: automaton.Constant(false)}
}
