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
func (s *Searcher) sumIsWorth(state game.State, heap int) bool {
	if len(state) == 0 {
		return heap == 0
	}
	largest, _ := largestPart(state)
	for i, part := range state {
		if i != largest {
			heap ^= s.grundy(part)
		}
	}
	return s.isWorth(state[largest], hashOf(state[largest]), noMove, heap)
}

// grundy finds the heap that a position is worth, by asking about each in turn.
func (s *Searcher) grundy(p game.Position) int {
	heap := max(s.recall(p).heap(), 0)
	for !s.isWorth(p, hashOf(p), noMove, heap) {
		heap++
	}
	return heap
}

// isWorth reports whether a position, to which some move has led, is worth a heap.
// It is if the two together are lost: if neither a move in the heap nor one in the position makes them equal.
func (s *Searcher) isWorth(p game.Position, hash uint64, move moveKey, heap int) bool {
	if heap >= mostHeap {
		panic(failure{ErrNeedsAll})
	}
	if known := s.memory.get(p, hash); known.isWorth(heap) || known.isNotWorth(heap) {
		return known.isWorth(heap)
	}
	enteredBefore := s.entered
	for smaller := range heap {
		if s.isWorth(p, hash, move, smaller) {
			return false
		}
	}
	s.enter(hash+uint64(heap), move)
	hasEqualOption := s.anyRun(p, hash, func(_ game.Node, base int) bool { return s.hasOptionWorth(p, base, heap) })
	s.leave()

	found := worthFact(heap)
	if hasEqualOption {
		found = aboveFact(heap)
	}
	s.memory.put(p, hash, found, s.entered-enteredBefore)
	return !hasEqualOption
}

// hasOptionWorth reports whether one of a position's options, which are those from base on, is worth a heap.
func (s *Searcher) hasOptionWorth(p game.Position, base, heap int) bool {
	if s.recallHeaps(s.options[base:], heap) {
		return true
	}
	return s.tryInOrder(p, base, func(o *option) bool {
		if o.parts != 1 {
			return s.sumIsWorth(s.state(o), heap)
		}
		return s.isWorth(s.position(o), o.hash, o.key(), heap)
	})
}

// recallHeaps reports whether an option is remembered to be worth a heap. It settles those that are remembered
// not to be, and gives each its size. It goes on to the last in any case, since an extra turn must not be missed.
func (s *Searcher) recallHeaps(options []option, heap int) (found bool) {
	for i := range options {
		o := &options[i]
		switch {
		case o.again:
			panic(failure{errExtraTurn})
		case o.parts != 1:
			_, o.size = largestPart(s.state(o))
		case !found:
			next := s.position(o)
			known := s.memory.get(next, o.hash)
			found = known.isWorth(heap)
			o.settled = known.isNotWorth(heap)
			o.size = sizeOf(next)
		}
	}
	return found
}
