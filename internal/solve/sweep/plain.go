package sweep

import (
	"math"
	"math/bits"

	"github.com/grundy-dev/grundy/internal/game"
)

// Most nodes of most games are plain: they have moves, none of which is a run. Each loop here does one kind of such
// nodes, and is short enough to keep all that it needs in registers. It starts at an index of a batch, and gives the
// index of the first node that is out of the ordinary in any way. The general loops take that one.

// movesStart gives the index in a listing's words at which the moves of a node start.
func movesStart(nodes []int64, i int) int64 {
	if i == 0 {
		return 0
	}
	return nodes[i-1] >> game.NodeEndAt
}

// followPlain is the first loop, for nodes between which no cell has been marked.
func (r *reacher) followPlain(b *batch, i int) int {
	marks, words, width := r.marks, b.listing.Words, int64(b.listing.Width)
	nodes := b.listing.Nodes
	cells := b.cells[:len(nodes)]
	at := movesStart(nodes, i)
	next, reached := r.next, r.reached
	for ; i < len(nodes); i++ {
		node, cell := nodes[i], cells[i]
		if gap := uint64(next - cell); gap != 0 && (gap >= wordBits || marks.wordFrom(cell+1)<<(wordBits-gap) != 0) {
			break
		}
		end := node >> game.NodeEndAt
		if marks.has(cell) {
			if node&game.NodeFinalMask != 0 {
				break
			}
			for ; at < end; at += width {
				marks.set(words[at])
			}
			reached++
		}
		at = end
		next = cell - 1
	}
	r.next, r.reached = next, reached
	return i
}

// valueScores is the second loop for a scoring game whose moves have game.PrizeWidth.
func (v *valuer[Word]) valueScores(b *batch, i int) int {
	words, base, top := v.words, v.base, v.top()
	nodes, moves := b.listing.Nodes, b.listing.Words
	cells := b.cells[:len(nodes)]
	at := movesStart(nodes, i)
	for ; i < len(nodes) && nodes[i]&game.NodeFinalMask == 0; i++ {
		best := int64(math.MinInt64) // which stays out of range if there is no move
		for end := nodes[i] >> game.NodeEndAt; at < end; at += game.PrizeWidth {
			prize := moves[at+game.MovePrize]
			sign := prize&1*2 - 1 // 1 if the same player moves next, and otherwise -1
			best = max(best, prize>>1+sign*int64(words[moves[at]-base]))
		}
		if uint64(best+top) > uint64(2*top) {
			break
		}
		words[cells[i]-base] = Word(best)
	}
	return i
}

// valueRanks is the second loop for any other game whose moves have game.CellWidth, while the set of the
// Grundy values so far fits a word.
func (v *valuer[Word]) valueRanks(b *batch, i int) int {
	words, base := v.words, v.base
	shift, mask := uint(v.GrundyBits)&bitMask, v.grundyMask()
	known := uint64(1)<<len(v.stamps) - 1 // a bit for each of those values, or just for 0 if the game has none
	if !v.HasGrundy {
		known = allOnes
	}
	nodes, moves := b.listing.Nodes, b.listing.Words
	cells := b.cells[:len(nodes)]
	at := movesStart(nodes, i)
	for ; i < len(nodes) && nodes[i]&game.NodeFinalMask == 0; i++ {
		end := nodes[i] >> game.NodeEndAt
		least := int64(math.MaxInt64)
		absent := known
		for _, to := range moves[at:end] {
			next := int64(words[to-base])
			least = min(least, next)
			absent &^= 1 << (next & mask & bitMask)
		}
		best := -(least >> shift)
		rank := best - signOf(best)
		if at == end || absent == 0 || rank == 0 && best != 0 {
			break
		}
		words[cells[i]-base] = Word(rank<<shift | int64(bits.TrailingZeros64(absent))&mask)
		at = end
	}
	return i
}
