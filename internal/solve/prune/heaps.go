package prune

import (
	"math/bits"

	"github.com/grundy-dev/grundy/internal/game"
)

// A position is worth a Nim heap exactly when the two together are lost. To ask that of
// a sum, all parts but the largest are valued, and join the heap. The method is Lemoine and Viennot's.

// sizeOf guesses how much play a position has in it.
func sizeOf(p game.Position) (size int) {
	for _, word := range p {
		size += 1 + bits.OnesCount64(uint64(word)) + bits.Len64(uint64(word))/8
	}
	return size
}

// largest gives the index of a state's largest part, or -1.
func largest(state game.State) (at, size int) {
	at = -1
	for i, part := range state {
		if own := sizeOf(part); at < 0 || own > size {
			at, size = i, own
		}
	}
	return at, size
}

func (s *Searcher) sumLoses(state game.State, heap int) bool {
	last, _ := largest(state)
	for i, part := range state {
		if i != last {
			own := max(s.recall(part).heap(), 0)
			for !s.loses(part, hashOf(part), 0, own) {
				own++
			}
			heap ^= own
		}
	}
	if last < 0 {
		return heap == 0
	}
	return s.loses(state[last], hashOf(state[last]), 0, heap)
}

func (s *Searcher) state(o *option) (state game.State) {
	for rest := s.position(o); len(rest) > 0; rest = rest[1+rest[0]:] {
		state = append(state, rest[1:1+rest[0]])
	}
	return state
}

// loses reports whether a position beside a Nim heap is lost.
func (s *Searcher) loses(p game.Position, hash, move uint64, heap int) bool {
	if heap >= mostHeap {
		panic(failure{ErrNeedsAll})
	}
	if known := s.memory.get(p, hash); known.isWorth(heap) || known.isNot(heap) {
		return known.isWorth(heap)
	}
	began := s.entered
	for less := range heap {
		if s.loses(p, hash, move, less) {
			return false
		}
	}
	s.enter(hash+uint64(heap), move)
	wins := s.anyMove(p, hash, func(_ game.Node, base int) bool { return s.leavesWorth(p, base, heap) })
	found := fact(heap+1) << mostHeap
	if wins {
		found = 2<<heap - 1
	}
	s.memory.put(p, hash, found, s.entered-began)
	s.line = s.line[:len(s.line)-1]
	return !wins
}

// leavesWorth reports whether one of the options from some index leads to what is worth a heap.
func (s *Searcher) leavesWorth(p game.Position, base, heap int) (does bool) {
	for i := range s.options[base:] {
		if o := &s.options[base+i]; o.again {
			panic(failure{errExtraTurn})
		} else if o.parts != 1 {
			_, o.size = largest(s.state(o))
		} else if !does {
			known := s.memory.get(s.position(o), o.hash)
			does, o.settled, o.size = known.isWorth(heap), known.isNot(heap), sizeOf(s.position(o))
		}
	}
	return does || s.try(p, base, func(o *option, move uint64) bool {
		if o.parts != 1 {
			return s.sumLoses(s.state(o), heap)
		}
		return s.loses(s.position(o), o.hash, move, heap)
	})
}
