package prove

import (
	"slices"

	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/maths/automaton"
	"github.com/grundy-dev/grundy/internal/proof/arith"
	"github.com/grundy-dev/grundy/internal/proof/certificate"
)

var errNoRank = diag.Inputf("nothing was found that falls with every move, so play may not end")

// findRank picks weighted sums of the cells, one after another. Each is lowered by some of the moves that remain, and
// raised by none. The moves that lower it are then accounted for. The rank is whole when no move remains.
func findRank(c *arith.Compiler, cells []arith.Term, moves []transition) [][]int64 {
	candidates := candidateWeights(len(cells))
	var rank [][]int64
	for {
		moves = slices.DeleteFunc(moves, func(m transition) bool { return !c.Possible(m.made) })
		if len(moves) == 0 {
			return rank
		}
		at := slices.IndexFunc(candidates, func(weights []int64) bool { return makesProgress(c, weights, cells, moves) })
		if at < 0 {
			automaton.Fail(errNoRank)
		}
		weights := candidates[at]
		rank = append(rank, weights)
		for i, m := range moves {
			falls := arith.Less(certificate.Weigh(weights, m.rep), certificate.Weigh(weights, cells))
			moves[i].made = arith.And(m.made, arith.Not(falls))
		}
	}
}

// makesProgress reports whether a weighted sum can be the next of the rank: no move raises it, some move lowers it,
// and none does so from below the floor.
func makesProgress(c *arith.Compiler, weights []int64, cells []arith.Term, moves []transition) bool {
	someMove := func(test func(after arith.Term) *arith.Cond) bool {
		return slices.ContainsFunc(moves, func(m transition) bool {
			return c.Possible(arith.And(m.made, test(certificate.Weigh(weights, m.rep))))
		})
	}
	before := certificate.Weigh(weights, cells)
	rises := func(after arith.Term) *arith.Cond { return arith.Less(before, after) }
	falls := func(after arith.Term) *arith.Cond { return arith.Less(after, before) }
	fallsBelowFloor := func(after arith.Term) *arith.Cond {
		return arith.And(falls(after), arith.Less(before, arith.Number(-certificate.Floor)))
	}
	return !someMove(rises) && someMove(falls) && !someMove(fallsBelowFloor)
}

// candidateWeights lists the weighted sums to try for so many cells, the likeliest first.
func candidateWeights(size int) [][]int64 {
	var candidates [][]int64
	add := func(weight func(cell int) int) {
		weights := make([]int64, size)
		for cell := range weights {
			weights[cell] = int64(weight(cell))
		}
		candidates = append(candidates, weights)
	}
	oneAt := func(chosen, cell int) int {
		if cell == chosen {
			return 1
		}
		return 0
	}

	add(func(int) int { return 1 })                // the total, for moves that take stones away
	add(func(cell int) int { return cell + 1 })    // for moves that shift stones to an earlier cell
	add(func(cell int) int { return size - cell }) // or to a later one
	for a := range size {
		add(func(cell int) int { return oneAt(a, cell) })     // one cell
		add(func(cell int) int { return 1 - oneAt(a, cell) }) // all but one
	}
	for a := range size {
		for b := range size {
			add(func(cell int) int { return oneAt(a, cell) - oneAt(b, cell) })
			add(func(cell int) int { return oneAt(a, cell) + oneAt(b, cell) })
		}
		add(func(cell int) int { return -oneAt(a, cell) }) // a cell that counts up to a limit
	}
	add(func(int) int { return -1 }) // a total that does
	return candidates
}
