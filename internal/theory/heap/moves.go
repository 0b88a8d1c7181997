package heap

import (
	"iter"
	"math"
	"math/big"
)

// Move takes some tokens, and leaves so many parts. A and B are the sizes of the smaller ones, and 0 for any that is
// absent. The largest has the rest.
type Move struct{ Take, Parts, A, B int }

// Size gives a heap's size as Moves takes it. One that might not fit an int is too large for its size to matter.
func Size(n *big.Int) int {
	const safeBits = 31
	if n.BitLen() > safeBits {
		return math.MaxInt
	}
	return int(n.Int64())
}

// Moves goes through those of heap n in which no part but the largest is over mostSmaller.
func (g Game) Moves(n, mostSmaller int) iter.Seq[Move] {
	return func(yield func(Move) bool) {
		leaves := g.Leaves
		if g.Squares {
			squares := g.takes(n)
			leaves = [4][]int{0: squares, 1: squares}
		}
		for parts, takes := range leaves {
			for _, take := range takes {
				if !g.eachWayToLeave(Move{Take: take, Parts: parts}, n-take, mostSmaller, yield) {
					return
				}
			}
		}
	}
}

// eachWayToLeave fills in a move's parts in each way that makes a total. It reports whether yield asks for more.
func (g Game) eachWayToLeave(move Move, total, mostSmaller int, yield func(Move) bool) bool {
	switch {
	case move.Parts == 0 && total == 0, move.Parts == 1 && total > 0:
		return yield(move)
	case move.Parts == 2:
		for move.A = 1; move.A <= min(mostSmaller, total/2); move.A++ {
			forbidden := g.Unequal && 2*move.A == total
			if !forbidden && !yield(move) {
				return false
			}
		}
	case move.Parts == 3:
		for move.A = 1; move.A <= min(mostSmaller, total/3); move.A++ {
			for move.B = move.A; move.B <= min(mostSmaller, (total-move.A)/2); move.B++ {
				if !yield(move) {
					return false
				}
			}
		}
	}
	return true
}

// LargestSmallerPart bounds the smaller parts that are worth trying, in a game with this proved period.
// A part beyond the first period could give a period's length to the largest part, and neither value would change.
func (p Period) LargestSmallerPart() int { return p.Preperiod + p.Length }

// Leaves gives the heaps that the move leaves of heap n, the smallest first.
func (m Move) Leaves(n *big.Int) []*big.Int {
	if m.Parts == 0 {
		return nil
	}
	var parts []*big.Int
	for _, smaller := range []int{m.A, m.B}[:m.Parts-1] {
		parts = append(parts, big.NewInt(int64(smaller)))
	}
	return append(parts, new(big.Int).Sub(n, big.NewInt(int64(m.Take+m.A+m.B))))
}
