package symbolic

import (
	"slices"

	"github.com/grundy-dev/grundy/internal/proof/arith"
	"github.com/grundy-dev/grundy/internal/python/eval"
)

// A list of any length, such as the heaps of Nim, cannot have an unknown for each item. One heap is singled out, with
// an unknown for its size, and the list is three items:
//
//	otherHeaps{}    the heap    otherHeaps{after: true}
//	heaps[:i]       heaps[i]    heaps[i+1:]
//
// A loop over the list has one turn, that of the singled-out heap. Nothing can be learnt of the two blocks, of i or of
// the length: the blocks can only be moved about whole, and any other use is refused. So what the rules do in that turn
// depends on the one heap alone, and is what they do for every heap of every list.
//
// Each move must be made in such a turn, keep each block once, and change nothing else in the position (game.go). It
// then replaces one heap by some others, whatever the rest are. That makes the list a sum of independent games, in
// which the order of the heaps does not matter, and the result of the run is the game of one heap.

type (
	// otherHeaps is the block of the heaps before the singled-out one, or of those after it.
	otherHeaps struct{ after bool }
	// heapIndex is i + plus.
	heapIndex struct{ plus int64 }
	// heapCount is len(heaps).
	heapCount struct{}
	// heapRange is range(len(heaps)).
	heapRange struct{}
)

var (
	heapsBefore = otherHeaps{after: false}
	heapsAfter  = otherHeaps{after: true}
)

// The indices of the items of a list of any length, and their count.
const (
	beforeItem = iota
	heapItem
	afterItem
	itemsOfHeaps
)

// newHeaps makes a list of any length, as a tuple, and singles out a heap of some size.
func (m *machine) newHeaps(size arith.Term) *sequence {
	if m.readsBlocks() {
		return m.newBlocks(size)
	}
	m.heap = &size
	return m.newTuple(heapsBefore, size, heapsAfter)
}

func (m *machine) refuseUseOfHeaps() { m.refuse("this use of a list of any length") }

func (s *sequence) hasOtherHeaps() bool { return s.hasItem(is[otherHeaps]) }

// isHeaps reports whether a sequence has one item between the two blocks, and so has that item at index i.
func (s *sequence) isHeaps() bool {
	if s.class == eval.SetType || len(s.items) != itemsOfHeaps {
		return false
	}
	hasBlocks := s.items[beforeItem].value == heapsBefore && s.items[afterItem].value == heapsAfter
	return hasBlocks && s.items[heapItem].path == nil
}

// isUnchangedHeaps reports whether a sequence is the list as it was given. Only then can its heap stand for them all.
func (m *machine) isUnchangedHeaps(s *sequence) bool {
	if !s.isHeaps() {
		return false
	}
	heap, isTerm := s.items[heapItem].value.(arith.Term)
	return isTerm && heap.Same(*m.heap)
}

// sliceOfHeaps gives heaps[:i], heaps[i+1:] or heaps[:]. It reports false for any other slice.
func (m *machine) sliceOfHeaps(heaps *sequence, bounds slice) (*sequence, bool) {
	var from, to int
	switch {
	case !isNone(bounds.step):
		return nil, false
	case isNone(bounds.start) && bounds.stop == heapIndex{}:
		from, to = beforeItem, heapItem
	case bounds.start == heapIndex{plus: 1} && isNone(bounds.stop):
		from, to = afterItem, itemsOfHeaps
	case isNone(bounds.start) && isNone(bounds.stop):
		from, to = beforeItem, itemsOfHeaps
	default:
		return nil, false
	}
	part := m.newSequence(heaps.class)
	part.items = slices.Clone(m.readItems(heaps)[from:to])
	return part, true
}

// canTakeBlocks reports whether blocks of heaps can be appended to a sequence here. A block must always be there.
func (m *machine) canTakeBlocks(s *sequence) bool {
	return m.path.beyond(s.madeOn) == nil && s.class != eval.SetType && s.mayChange()
}

// extendWithBlocks appends the items of a sequence that has blocks of heaps, which stay whole.
func (m *machine) extendWithBlocks(s, from *sequence) {
	for _, item := range m.readItems(from) {
		if item.path != nil {
			m.refuseUseOfHeaps()
		}
	}
	s.items = append(s.items, from.items...)
	m.changes = append(m.changes, place{list: s})
}

// sortedHeaps stands for sorted(s), where s has blocks of heaps. The true order is not known, and a position does not
// need it. The later block is put first and the earlier one last. Then no item has an index that isHeaps would trust,
// whatever is joined on, and the result can only be a position.
func (m *machine) sortedHeaps(s *sequence) *sequence {
	rank := func(item layer) int {
		switch item.value {
		case heapsAfter:
			return 0
		case heapsBefore:
			return 2
		}
		return 1
	}
	unordered := m.collect(eval.ListType, s)
	slices.SortStableFunc(unordered.items, func(a, b layer) int { return rank(a) - rank(b) })
	unordered.order = ascending // only arrangementOf reads that of such a list
	return unordered
}

// inPlaceOfHeap gives the heaps that a list has in place of the singled-out one. It must keep all the others, in any
// order.
func (m *machine) inPlaceOfHeap(s *sequence) []arith.Term {
	var heaps []arith.Term
	blocks := map[otherHeaps]int{}
	for _, item := range m.readItems(s) {
		if !m.isAlwaysThere(s, item) {
			m.refuseUseOfHeaps()
		}
		if block, isBlock := item.value.(otherHeaps); isBlock {
			blocks[block]++
		} else {
			heaps = append(heaps, m.term(item.value))
		}
	}
	if blocks[heapsBefore] != 1 || blocks[heapsAfter] != 1 {
		m.refuse("a move that changes more than one item of a list of any length")
	}
	return heaps
}

// heapIndexRulesOutLess reports whether a < b is false because 0 <= i < len(heaps). No more is known of i.
func (m *machine) heapIndexRulesOutLess(a, b value) bool {
	if index, isIndex := a.(heapIndex); isIndex && isNumber(b) {
		return m.constant(b, "a place") <= index.plus
	}
	index, isIndex := b.(heapIndex)
	return isIndex && is[heapCount](a) && index.plus <= 1
}

// nimSum is the xor of a term over all the heaps, or a test of that. It can only be the result of a formula.
type nimSum struct {
	of   arith.Term // what the singled-out heap adds
	form nimSumForm
}

type nimSumForm int

const (
	nimSumItself nimSumForm = iota
	nimSumIsZero
	nimSumIsNotZero
)

// not gives Python's "not s".
func (s nimSum) not() nimSum {
	if s.form == nimSumIsZero {
		return nimSum{s.of, nimSumIsNotZero}
	}
	return nimSum{s.of, nimSumIsZero}
}

// xorOverHeaps gives the nim-sum of a sequence that has at most one item for each heap, and no other items.
// It reports false for anything else.
func (m *machine) xorOverHeaps(iterable value) (total nimSum, ok bool) {
	if !is[*sequence](iterable) || m.readsBlocks() {
		return nimSum{}, false
	}
	before := m.path
	items := 0
	m.each(iterable, func(item value) {
		items++
		there, loops := condition(m.path.beyond(before))
		if slices.Equal(loops, []int{anyHeap}) {
			total.of = arith.If(there, m.term(item), arith.Number(0))
			ok = true
		}
	})
	return total, ok && items == 1
}
