package symbolic

import (
	"math/big"
	"slices"

	"github.com/grundy-dev/grundy/internal/python/eval"
)

// A proof takes the heaps of a list in any order (heaps.go). This file keeps the order that a move gives them, for
// those who make the move. No proof rests on it.

// Arrangement is the order of the list that a move in one heap leaves. If it is nil, that heap keeps its place.
type Arrangement []slot

type slot int

const (
	ownSlot    slot = iota // the next of the heaps that the move leaves in place of the one
	slotBefore             // all those that lay before it
	slotAfter
)

// arrangementOf gives that of the list in a position. It gives nil for one that has been sorted.
func arrangementOf(position value) (a Arrangement) {
	holdsPart(position, func(part value) bool {
		list, isSequence := part.(*sequence)
		if !isSequence || !list.hasOtherHeaps() || list.order != unsorted {
			return false
		}
		for _, item := range list.items {
			switch item.value {
			case heapsBefore:
				a = append(a, slotBefore)
			case heapsAfter:
				a = append(a, slotAfter)
			default:
				a = append(a, ownSlot)
			}
		}
		return true
	})
	return a
}

// Arrange gives the ints of a position after a move in the heap whose index among those before it is at.
// The move leaves some parts, each of which is given by its cells.
func (s *Start) Arrange(a Arrangement, before []*big.Int, at int, parts [][]eval.Value) []eval.Value {
	var ints []eval.Value
	for _, n := range before {
		ints = append(ints, eval.BigInt(n))
	}
	first, _ := s.HeapCell()
	end := first + len(ints) - (s.Size - 1)
	if a == nil {
		a = slices.Concat(Arrangement{slotBefore}, make(Arrangement, len(parts)), Arrangement{slotAfter})
	}
	arranged := slices.Clone(ints[:first])
	for _, next := range a {
		switch next {
		case slotBefore:
			arranged = append(arranged, ints[first:at]...)
		case slotAfter:
			arranged = append(arranged, ints[at+1:end]...)
		case ownSlot:
			arranged = append(arranged, parts[0][first])
			parts = parts[1:]
		}
	}
	return append(arranged, ints[end:]...)
}
