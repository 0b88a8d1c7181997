package prove

import (
	"slices"

	"github.com/grundy-dev/grundy/internal/arith"
	"github.com/grundy-dev/grundy/internal/automaton"
	"github.com/grundy-dev/grundy/internal/certificate"
	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/symbolic"
)

// A region must hold the first positions and all that moves lead to. The search
// starts with every fact of a few kinds that the first positions share, and drops those that a move breaks.

// fact is something that may hold of every position that play reaches.
type fact func(c *arith.Compiler, cells []arith.Term) *arith.Cond

// How far below 0 a cell may go, and how high one that has an upper bound is looked for.
const (
	lowest  = -128
	highest = 16
)

func (p *Prover) firstHave(c *arith.Compiler, f fact) bool {
	return !slices.ContainsFunc(p.start.Parts, func(part symbolic.Part) bool {
		return c.Possible(arith.And(p.start.Holds, part.There, arith.Not(f(c, part.Cells))))
	})
}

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

// below gives the next lower bound to try.
func below(low int64) int64 {
	if low < lowest {
		automaton.Fail(diag.Inputf("a proof cannot follow numbers that fall far below 0"))
	} else if low < -4 {
		return 2 * low
	}
	return min(low-1, 3)
}

// firstFacts gives the bounds of the first positions, and what else they have in common.
func (p *Prover) firstFacts(c *arith.Compiler) {
	for i := range p.start.Size {
		b := symbolic.Bound{Low: 4}
		if len(p.start.Parts) > 0 {
			if n, is := p.start.Parts[0].Cells[i].Constant(); is {
				b = symbolic.Bound{Low: n, Fixed: p.firstHave(c, atMost(i, n)) && p.firstHave(c, atLeast(i, n))}
			} else if at := slices.IndexFunc(p.start.Free, p.start.Parts[0].Cells[i].Same); at >= 0 {
				b.Low = p.start.Bounds[at].Low
			}
		}
		for !p.firstHave(c, atLeast(i, b.Low)) {
			b.Low = below(b.Low)
		}
		p.cells = append(p.cells, b)
	}
	var facts []fact
	for i := range p.cells {
		for _, high := range []int64{1, 2, 3, 4, 5, 6, 8, highest} {
			if p.firstHave(c, atMost(i, highest)) {
				facts = append(facts, atMost(i, high))
			}
		}
		for k := range p.cells {
			for gap := int64(0); gap < 2 && k != i && !p.cells[i].Fixed && !p.cells[k].Fixed; gap++ {
				facts = append(facts, func(_ *arith.Compiler, cells []arith.Term) *arith.Cond {
					return arith.AtMost(cells[k].Shift(gap), cells[i])
				})
			}
			if k < i {
				facts = append(facts, func(_ *arith.Compiler, cells []arith.Term) *arith.Cond {
					return arith.Not(arith.Equal(cells[k], cells[i]))
				})
			}
		}
	}
	if p.places != nil {
		facts = append(facts, func(c *arith.Compiler, cells []arith.Term) *arith.Cond { return p.inScope(c, cells) })
	}
	p.facts = slices.DeleteFunc(facts, func(f fact) bool { return !p.firstHave(c, f) })
}

// inScope says that a position, read as the inputs, is one that the claim is about.
func (p *Prover) inScope(c *arith.Compiler, cells []arith.Term) *arith.Cond {
	tracks := p.asInputs(cells)
	for i, b := range p.start.Bounds {
		tracks[i] = tracks[i].Shift(-min(b.Low, 0))
	}
	return arith.In(c.Compile(p.start.Holds), tracks...)
}

// region gives the cells' terms, and what is known of them.
func (p *Prover) region(c *arith.Compiler) ([]arith.Term, *arith.Cond) {
	cells, _, holds := symbolic.Unknowns(p.cells)
	for _, f := range p.facts {
		holds = arith.And(holds, f(c, cells))
	}
	return cells, holds
}

// step is a family of moves to one position.
type step struct {
	made     *arith.Cond
	to, rank []arith.Term
}

// close widens the region until no move leaves it, and gives its moves.
func (p *Prover) close(c *arith.Compiler) (cells []arith.Term, moves []step) {
	for changed := true; changed; {
		var holds *arith.Cond
		cells, holds = p.region(c)
		g, atRep := p.start.Game(p.ctx, cells), holds
		for i, cell := range cells {
			atRep = arith.And(atRep, arith.Equal(cell, g.Rep[i]))
		}
		changed, moves = false, nil
		for _, move := range g.Moves {
			for _, part := range move.Parts {
				moves = append(moves, step{arith.And(atRep, move.Holds, part.There), part.Cells, part.Rep})
			}
		}
		all := append(slices.Clip(moves), step{made: holds, to: g.Rep})
		breaks := func(f fact) bool {
			broken := slices.ContainsFunc(all, func(s step) bool { return c.Possible(arith.And(s.made, arith.Not(f(c, s.to)))) })
			changed = changed || broken
			return broken
		}
		p.facts = slices.DeleteFunc(p.facts, breaks)
		for i := range p.cells {
			b := &p.cells[i]
			if b.Fixed && (breaks(atMost(i, b.Low)) || breaks(atLeast(i, b.Low))) {
				b.Fixed = false
			}
			for breaks(atLeast(i, b.Low)) {
				b.Low = below(b.Low)
			}
		}
	}
	return cells, moves
}

// findRank picks weighted sums one after another, each of which no remaining move raises and some lower.
func (p *Prover) findRank(c *arith.Compiler, cells []arith.Term, moves []step) {
	possible := func(s step, holds *arith.Cond) bool { return c.Possible(arith.And(s.made, holds)) }
	for moves = slices.DeleteFunc(moves, func(s step) bool { return !possible(s, arith.True) }); len(moves) > 0; {
		found := false
		for weights := range candidateWeights(len(cells)) {
			before := certificate.Weigh(weights, cells)
			falls := func(s step) *arith.Cond { return arith.Less(certificate.Weigh(weights, s.rank), before) }
			if slices.ContainsFunc(moves, func(s step) bool { return possible(s, arith.Less(before, certificate.Weigh(weights, s.rank))) }) ||
				!slices.ContainsFunc(moves, func(s step) bool { return possible(s, falls(s)) }) ||
				slices.ContainsFunc(moves, func(s step) bool {
					return possible(s, arith.And(falls(s), arith.Less(before, arith.Number(-certificate.Floor))))
				}) {
				continue
			}
			for i := range moves {
				moves[i].made = arith.And(moves[i].made, arith.Not(falls(moves[i])))
			}
			moves, p.rank, found = slices.DeleteFunc(moves, func(s step) bool { return !possible(s, arith.True) }), append(p.rank, weights), true
			break
		}
		if !found {
			automaton.Fail(diag.Inputf("nothing was found that falls with every move, so play may not end"))
		}
	}
}

// candidateWeights goes through the sum, slopes, single cells, and then differences.
func candidateWeights(size int) func(func([]int64) bool) {
	return func(yield func([]int64) bool) {
		shapes := []func(i int) int{func(int) int { return 1 }, func(i int) int { return i + 1 }, func(i int) int { return size - i }}
		unit := func(i, at int) int { return map[bool]int{true: 1}[i == at] }
		for a := range size {
			shapes = append(shapes, func(i int) int { return unit(i, a) }, func(i int) int { return 1 - unit(i, a) })
		}
		for a := range size {
			for b := range size {
				shapes = append(shapes, func(i int) int { return unit(i, a) - unit(i, b) }, func(i int) int { return unit(i, a) + unit(i, b) })
			}
			shapes = append(shapes, func(i int) int { return -unit(i, a) })
		}
		for _, shape := range append(shapes, func(int) int { return -1 }) {
			weights := make([]int64, size)
			for i := range weights {
				weights[i] = int64(shape(i))
			}
			if !yield(weights) {
				return
			}
		}
	}
}
