package prove

import (
	"slices"

	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/maths/automaton"
	"github.com/grundy-dev/grundy/internal/proof/arith"
	"github.com/grundy-dev/grundy/internal/proof/symbolic"
)

// A region must hold the first positions, and all that moves lead to. It should hold little else, since the rules must
// make sense throughout it. So the search starts with every fact of a few kinds that the first positions share, and
// drops those that a move can break, until no move breaks any.

// fact is something that may hold of every position that play reaches. It says so of the position with some cells.
type fact func(c *arith.Compiler, cells []arith.Term) *arith.Cond

func atLeast(cell int, low int64) fact {
	return func(_ *arith.Compiler, cells []arith.Term) *arith.Cond {
		return arith.AtMost(arith.Number(low), cells[cell])
	}
}

func atMost(cell int, high int64) fact {
	return func(_ *arith.Compiler, cells []arith.Term) *arith.Cond {
		return arith.AtMost(cells[cell], arith.Number(high))
	}
}

// exceeds is the fact that one cell is greater than another by at least a gap.
func exceeds(cell, other int, gap int64) fact {
	return func(_ *arith.Compiler, cells []arith.Term) *arith.Cond {
		return arith.AtMost(cells[other].Shift(gap), cells[cell])
	}
}

func differ(cell, other int) fact {
	return func(_ *arith.Compiler, cells []arith.Term) *arith.Cond {
		return arith.Not(arith.Equal(cells[cell], cells[other]))
	}
}

// inScope is the fact that a position, read as the inputs, is one that the claims are about.
func (p *Prover) inScope(c *arith.Compiler, cells []arith.Term) *arith.Cond {
	tracks := p.asInputs(cells)
	for i, b := range p.start.Bounds {
		tracks[i] = tracks[i].Shift(-origin(b))
	}
	return arith.In(c.Compile(p.start.Holds), tracks...)
}

// The lower bounds that are tried for a cell go down by ones from firstLow to just past doublingLow. From there they
// double, to just past lastLow.
const (
	firstLow    = 4
	doublingLow = -4
	lastLow     = -128
)

// smallCell is the highest upper bound that is looked for.
const smallCell = 16

var upperBounds = []int64{1, 2, 3, 4, 5, 6, 8, smallCell}

// nextLow gives the lower bound to try after one that has failed.
func nextLow(low int64) int64 {
	if low < lastLow {
		automaton.Fail(diag.Inputf("a proof cannot follow numbers that fall far below 0"))
	}
	if low < doublingLow {
		return 2 * low
	}
	return min(low, firstLow) - 1
}

// transition is a family of moves to one position, which may be a part of a sum.
type transition struct {
	made *arith.Cond  // where one of them is made
	to   []arith.Term // the cells that it leads to
	rep  []arith.Term // those of their canonical form
}

// findRegion sets the bounds and the facts. It gives the cells of a position of the region, and the moves from it.
func (p *Prover) findRegion(c *arith.Compiler) (cells []arith.Term, moves []transition) {
	for cell := range p.start.Size {
		p.bounds = append(p.bounds, p.firstBound(c, cell))
	}
	p.facts = slices.DeleteFunc(p.candidateFacts(c), func(f fact) bool { return !p.holdsAtStart(c, f) })

	for {
		cells, inRegion := p.region(c)
		g := p.start.Game(p.ctx, cells)
		moves := movesFrom(g, cells, inRegion)
		// The step to the canonical form must stay in the region too, although it is no move.
		toCanonical := transition{made: inRegion, to: g.Rep}
		if !p.widenRegion(c, append(slices.Clip(moves), toCanonical)) {
			return cells, moves
		}
	}
}

// region gives the cells of a position, and the statement that it is in the region as that now stands.
func (p *Prover) region(c *arith.Compiler) (cells []arith.Term, inRegion *arith.Cond) {
	cells, _, inRegion = symbolic.Unknowns(p.bounds)
	for _, f := range p.facts {
		inRegion = arith.And(inRegion, f(c, cells))
	}
	return cells, inRegion
}

// holdsAtStart reports whether a fact holds of all the first positions.
func (p *Prover) holdsAtStart(c *arith.Compiler, f fact) bool {
	for _, part := range p.start.Parts {
		if c.Possible(arith.And(p.start.Holds, part.There, arith.Not(f(c, part.Cells)))) {
			return false
		}
	}
	return true
}

// firstBound gives a bound that a cell keeps in all the first positions.
func (p *Prover) firstBound(c *arith.Compiler, cell int) symbolic.Bound {
	b := symbolic.Bound{Low: firstLow}
	if len(p.start.Parts) > 0 {
		term := p.start.Parts[0].Cells[cell]
		if n, isConstant := term.Constant(); isConstant {
			b.Low = n
			b.Fixed = p.holdsAtStart(c, atMost(cell, n)) && p.holdsAtStart(c, atLeast(cell, n))
		} else if input := slices.IndexFunc(p.start.Free, term.Same); input >= 0 {
			b.Low = p.start.Bounds[input].Low
		}
	}
	for !p.holdsAtStart(c, atLeast(cell, b.Low)) {
		b.Low = nextLow(b.Low)
	}
	return b
}

// candidateFacts lists those that are worth trying: small upper bounds, the order of two cells, that two cells differ,
// and that the position is in the scope.
func (p *Prover) candidateFacts(c *arith.Compiler) []fact {
	var facts []fact
	for cell, bound := range p.bounds {
		if p.holdsAtStart(c, atMost(cell, smallCell)) {
			for _, high := range upperBounds {
				facts = append(facts, atMost(cell, high))
			}
		}
		for other, otherBound := range p.bounds {
			if other != cell && !bound.Fixed && !otherBound.Fixed {
				facts = append(facts, exceeds(cell, other, 0), exceeds(cell, other, 1))
			}
			if other < cell {
				facts = append(facts, differ(other, cell))
			}
		}
	}
	if p.inputCells != nil {
		facts = append(facts, p.inScope)
	}
	return facts
}

// movesFrom gives the moves from those positions of the region that are their own canonical form.
func movesFrom(g *symbolic.Game, cells []arith.Term, inRegion *arith.Cond) []transition {
	atRepresentative := inRegion
	for i, cell := range cells {
		atRepresentative = arith.And(atRepresentative, arith.Equal(cell, g.Rep[i]))
	}
	var moves []transition
	for _, move := range g.Moves {
		for _, part := range move.Parts {
			made := arith.And(atRepresentative, move.Holds, part.There)
			moves = append(moves, transition{made: made, to: part.Cells, rep: part.Rep})
		}
	}
	return moves
}

// widenRegion drops the facts, and loosens the bounds, that some transitions can break. It reports whether there were
// any. The wider region then has more moves, which may break more.
func (p *Prover) widenRegion(c *arith.Compiler, transitions []transition) (widened bool) {
	canBreak := func(f fact) bool {
		for _, t := range transitions {
			if c.Possible(arith.And(t.made, arith.Not(f(c, t.to)))) {
				return true
			}
		}
		return false
	}
	count := len(p.facts)
	p.facts = slices.DeleteFunc(p.facts, canBreak)
	widened = len(p.facts) < count

	for cell := range p.bounds {
		b := &p.bounds[cell]
		if b.Fixed && (canBreak(atMost(cell, b.Low)) || canBreak(atLeast(cell, b.Low))) {
			b.Fixed = false
			widened = true
		}
		for canBreak(atLeast(cell, b.Low)) {
			b.Low = nextLow(b.Low)
			widened = true
		}
	}
	return widened
}
