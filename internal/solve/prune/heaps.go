package prune

import (
	"errors"
	"math/bits"

	"github.com/grundy-dev/grundy/internal/game"
)

// A position is worth a Nim heap exactly when the two together are lost. To ask that of
// a sum, all parts but the largest are valued, and join the heap. The method is Lemoine and Viennot's.

// errExtraTurn ends a search by heaps, since a game with such a move has no Grundy values.
var errExtraTurn = errors.New("a move keeps the turn")

// sizeOf guesses how much play a position has in it. Its words may be bitboards or
// counts, so it adds up their number, their bits that are set, and their bytes.
func sizeOf(p game.Position) (size int) {
	for _, word := range p {
		size += 1 + bits.OnesCount64(uint64(word)) + bits.Len64(uint64(word))/8
	}
	return size
}

// largestPart gives the index and the size of a state's largest part, or -1 and 0.
func largestPart(state game.State) (at, size int) {
	at = -1
	for i, part := range state {
		if own := sizeOf(part); at < 0 || own > size {
			at, size = i, own
		}
	}
	return at, size
}

// sumIsWorth reports whether a state is worth a heap.
func (w *worker) sumIsWorth(state game.State, heap int) bool {
	if len(state) == 0 {
		return heap == 0
	}
	largest, _ := largestPart(state)
	for i, part := range state {
		if i != largest {
			heap ^= w.grundy(part)
		}
	}
	return w.isWorth(state[largest], hashOf(state[largest]), noMove, heap)
}

// grundy finds the heap that a position is worth, by asking about each in turn.
func (w *worker) grundy(p game.Position) int {
	heap := max(w.recall(p).heap(), 0)
	for !w.isWorth(p, hashOf(p), noMove, heap) {
		heap++
	}
	return heap
}

// isWorth reports whether a position, to which some move has led, is worth a heap.
// It is if the two together are lost: if neither a move in the heap nor one in the position makes them equal.
func (w *worker) isWorth(p game.Position, hash uint64, move moveKey, heap int) bool {
	if heap >= mostHeap {
		panic(failure{ErrNeedsAll})
	}
	if known := w.facts.get(p, hash); known.isWorth(heap) || known.isNotWorth(heap) {
		return known.isWorth(heap)
	}
	enteredBefore := w.entered
	for smaller := range heap {
		if w.isWorth(p, hash, move, smaller) {
			return false
		}
	}
	hasEqualOption, isOvertaken := w.search(question{p, hash, int64(heap)}, move, func(_ game.Node, base int) bool {
		return w.hasOptionWorth(p, base, heap)
	})
	if isOvertaken {
		return w.isWorth(p, hash, move, heap) // which is now remembered
	}

	found := worthFact(heap)
	if hasEqualOption {
		found = aboveFact(heap)
	}
	w.facts.put(p, hash, found, w.entered-enteredBefore)
	return !hasEqualOption
}

// hasOptionWorth reports whether one of a position's options, which are those from base on, is worth a heap.
func (w *worker) hasOptionWorth(p game.Position, base, heap int) bool {
	if w.recallHeaps(w.options[base:], heap) {
		return true
	}
	return w.tryInOrder(p, base, func(o *option) bool {
		if o.parts != 1 {
			return w.sumIsWorth(w.state(o), heap)
		}
		return w.isWorth(w.position(o), o.hash, o.key(), heap)
	})
}

// recallHeaps reports whether an option is remembered to be worth a heap. It settles those that are remembered
// not to be, and gives each its size. It goes on to the last in any case, since an extra turn must not be missed.
func (w *worker) recallHeaps(options []option, heap int) (found bool) {
	w.facts.prefetch(options)
	for i := range options {
		o := &options[i]
		switch {
		case o.again:
			panic(failure{errExtraTurn})
		case o.parts != 1:
			_, o.size = largestPart(w.state(o))
		case !found:
			next := w.position(o)
			known := w.facts.get(next, o.hash)
			found = known.isWorth(heap)
			o.settled = known.isNotWorth(heap)
			o.size = sizeOf(next)
		}
	}
	return found
}
