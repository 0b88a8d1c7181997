package prove

import (
	"math/big"
	"slices"

	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/maths/automaton"
	"github.com/grundy-dev/grundy/internal/proof/arith"
	"github.com/grundy-dev/grundy/internal/proof/certificate"
)

// Values may fail their check at a position where they are right, because they are wrong after one of its moves. But
// take a failure of the least rank. Everything that can be reached from it passes the check, and so has its true value.
// The value that follows there is then the true one, and the supposed one is wrong: that is a counterexample.

// Refutation is the error of a claim that is false.
type Refutation struct {
	Claim    int        // its index
	Unknowns []*big.Int // of the scope, in order; for a list of any length, its one item
	// Value is the truth there: a Grundy value, or 1 if the condition holds and 0 if not.
	// It is nil if only a search can tell.
	Value *big.Int
}

func (*Refutation) Error() string { return "the claim is false" }

// ErrNotNimSum is the error of a claim that an xor is 0, which may well be true, if that xor is not the Grundy value.
var ErrNotNimSum = diag.Inputf(
	"a proof heap by heap needs the Grundy value of one heap, and no formula for it is known")

// mostDescents bounds how many times leastRanked moves to a position of lower rank.
const mostDescents = 40

// leastRanked gives the automaton of one position of a set, such that no other in the set has a lower rank.
// It takes the shortest position, keeps only those of a lower rank, and goes on until there are none.
func (p *Prover) leastRanked(c *certificate.Checker, set *automaton.DFA) *automaton.DFA {
	for range mostDescents {
		cells, isIt := p.shortestPosition(c, set)
		set = c.And(set, c.Compile(p.ranksBelow(c, cells)))
		if set.IsEmpty() {
			return c.Set(isIt, c.Width)
		}
	}
	automaton.Fail(diag.Inputf("the formula fails, or says too little, at positions that have no least one"))
	return nil
}

// shortestPosition gives the cells of a position of a set that has the fewest digits, as constants. It also gives the
// statement that the checker's position is that one.
func (p *Prover) shortestPosition(c *certificate.Checker, set *automaton.DFA) (cells []arith.Term, isIt *arith.Cond) {
	tracks := c.Witness(c.Widen(set, automaton.Numbered(c.Width)))
	cells = slices.Clone(c.Cells)
	isIt = arith.True
	for i, b := range p.bounds {
		if b.Fixed {
			continue
		}
		if !tracks[0].IsInt64() {
			automaton.Fail(arith.ErrTooLarge)
		}
		cells[i] = arith.Number(tracks[0].Int64() + origin(b))
		isIt = arith.And(isIt, arith.Equal(cells[i], c.Cells[i]))
		tracks = tracks[1:]
	}
	return cells, isIt
}

// ranksBelow says that the checker's position has a lower rank than another. A position has the rank of its canonical
// form.
func (p *Prover) ranksBelow(c *certificate.Checker, other []arith.Term) *arith.Cond {
	otherRep := p.start.Game(p.ctx, other).Rep
	lower := arith.False // by the sums after this one
	for _, weights := range slices.Backward(p.rank) {
		sum, otherSum := certificate.Weigh(weights, c.Rep()), certificate.Weigh(weights, otherRep)
		lower = arith.Or(arith.Less(sum, otherSum), arith.And(arith.Equal(sum, otherSum), lower))
	}
	return lower
}

// refutation gives the error for a failure of the least rank, at which the supposed values are wrong and the next ones
// are true. That is a *Refutation if it shows that one of the claims is false.
func (p *Prover) refutation(
	c *certificate.Checker, claims []certificate.Claim, supposed, next certificate.Values, at *automaton.DFA,
) error {
	r := new(Refutation)
	if next.Grundy != nil {
		if claims[0].IsCondition() {
			// The claim is only that an xor is 0 at the lost positions, which may be so of other numbers too.
			return ErrNotNimSum
		}
		r.Value = c.Witness(c.And(next.Grundy, at))[c.Width]
	} else {
		subject, holds := wrongOutcome(c, supposed, next, at)
		r.Claim = slices.IndexFunc(claims, func(claim certificate.Claim) bool { return claim.Subject == subject })
		r.Value = big.NewInt(0)
		if holds {
			r.Value = big.NewInt(1)
		}
	}
	r.Unknowns = p.inputsAt(c, at)
	if r.Unknowns == nil || r.Claim < 0 {
		return ErrNeedsValues
	}
	return r
}

// wrongOutcome says whether it is the losses or the draws that are wrong at a failure, and whether that outcome holds.
func wrongOutcome(
	c *certificate.Checker, supposed, next certificate.Values, at *automaton.DFA,
) (subject string, holds bool) {
	isIn := func(set *automaton.DFA) bool { return !c.And(set, at).IsEmpty() }
	if isIn(c.Differ(supposed.Losing, next.Losing)) {
		return certificate.Losing, isIn(next.Losing)
	}
	return certificate.Drawn, isIn(next.Drawn)
}

// inputsAt gives inputs in the scope that lead to one position and are just its cells, or nil if there are none.
// Without such inputs, what a formula gives at that position is no part of what it claims.
func (p *Prover) inputsAt(c *certificate.Checker, at *automaton.DFA) []*big.Int {
	first := p.start.Parts[0]
	for i, b := range p.bounds {
		if n, isConstant := first.Cells[i].Constant(); isConstant && b.Fixed && n != b.Low {
			return nil
		}
	}
	leadsThere := arith.And(p.start.Holds, first.There, c.In(at, first.Cells))
	for i, cell := range p.asInputs(first.Cells) {
		leadsThere = arith.And(leadsThere, arith.Equal(cell, p.start.Free[i]))
	}
	return p.unknownsOf(c.Witness(c.Set(leadsThere, len(p.start.Free))))
}

// unknownsOf turns the numbers on the tracks of the scope's unknowns into the values of those unknowns, in place.
func (p *Prover) unknownsOf(tracks []*big.Int) []*big.Int {
	for i, n := range tracks {
		n.Add(n, big.NewInt(origin(p.start.Bounds[i])))
	}
	return tracks
}
