package lower

import (
	"github.com/grundy-dev/grundy/internal/rules/ir"
)

// This file has Python's heapq, and insort. They move items exactly as CPython does, since the list can be looked at.
// An argument that is left out is nil.

// changeableHeap is changeable for what must be a list.
func (s *scope) changeableHeap(heap *value, item *typ, resized bool) *value {
	if s.notNone(heap).flavour != listFlavour {
		s.giveUp()
	}
	return s.changeable(heap, item, resized)
}

func (s *scope) heapPush(heap, item *value) *value {
	item = s.materialize(item)
	array, last := s.lengthen(s.changeableHeap(heap, s.typeOf(item), newLength), integer(1))
	s.siftUp(array, item, last, integer(0))
	return none
}

func (s *scope) heapPop(heap *value) *value {
	vector := s.changeableHeap(heap, never, newLength)
	s.foreseeIndex(vector, integer(-1))
	whole := s.array(vector)
	last := s.checkedIndex(integer(-1), whole.length)
	least := s.rawItem(whole, integer(0))
	s.store(vector.word, vectorLength, last.word)
	// If the heap is now empty, the item goes back where it was, which is past the end.
	s.siftDown(s.section(whole, integer(0), last), s.rawItem(whole, last), integer(0))
	return least
}

func (s *scope) heapReplace(heap, item *value) *value {
	item = s.materialize(item)
	array := s.array(s.changeableHeap(heap, s.typeOf(item), sameLength))
	least := s.rawItem(array, s.checkedIndex(integer(0), array.length))
	s.siftDown(array, item, integer(0))
	return least
}

func (s *scope) heapPushPop(heap, item *value) *value {
	item = s.materialize(item)
	heap = s.changeableHeap(heap, s.typeOf(item), sameLength)
	return s.choose(func(give func(*value)) {
		s.when(s.truthOf(heap), func() {
			s.when(s.less(s.getItem(heap, integer(0)), item), func() { give(s.heapReplace(heap, item)) })
		})
		give(item)
	})
}

func (s *scope) heapify(heap *value) *value {
	array := s.array(s.changeableHeap(heap, never, sameLength))
	parents := s.floorDiv(array.length, integer(2))
	s.eachIndex(parents, func(i *value) {
		top := s.minus(s.minus(parents, integer(1)), i)
		s.siftDown(array, s.rawItem(array, top), top)
	})
	return none
}

// siftUp puts an item at an index of a heap or above it, but no higher than top.
func (l *lowering) siftUp(heap, item, from, top *value) {
	at := l.copied(from.word)
	l.plainLoop(func(exit *label) {
		l.jumpIf(ir.Compare(ir.NotLess, top.word, at), exit)
		parent := l.op(ir.Shr, l.op(ir.Sub, at, one), one)
		above := l.rawItem(heap, number(parent, anyLength))
		l.jumpIf(l.less(item, above).Not(), exit)
		l.storeItem(heap, number(at, anyLength), above)
		l.set(at, parent)
	})
	l.storeItem(heap, number(at, anyLength), item)
}

// siftDown puts an item at the index top or below it. It moves the lesser children up all the way, and then the item
// up from the bottom.
func (l *lowering) siftDown(heap, item, top *value) {
	at := l.copied(top.word)
	l.plainLoop(func(exit *label) {
		child := l.op(ir.Add, l.op(ir.Add, at, at), one)
		l.jumpIf(ir.Compare(ir.NotLess, child, heap.length.word), exit)
		second := l.op(ir.Add, child, one)
		l.when(ir.Compare(ir.Less, second, heap.length.word), func() {
			isFirst := l.less(l.rawItem(heap, number(child, anyLength)), l.rawItem(heap, number(second, anyLength)))
			l.set(child, l.pick(isFirst, child, second))
		})
		l.storeItem(heap, number(at, anyLength), l.rawItem(heap, number(child, anyLength)))
		l.set(at, child)
	})
	l.siftUp(heap, item, number(at, anyLength), top)
}

// firstSorted gives heapq.nsmallest or, in reverse, nlargest.
func firstSorted(reverse bool) func(s *scope, count, iterable, key *value) *value {
	return func(s *scope, count, iterable, key *value) *value {
		if iterable.kind == streamKind || given(key) != nil { // for a count of 0, Python runs none of their code
			s.giveUpIf(relate(ir.Less, s.asInt(count), integer(1)))
		}
		return s.firstItems(s.sorted(iterable, given(key), reverse), count)
	}
}

// insorting gives bisect.insort_left or insort_right.
func insorting(after bool) func(s *scope, list, item *value) *value {
	return func(s *scope, list, item *value) *value {
		item = s.materialize(item)
		vector := s.changeableList(list, s.typeOf(item), newLength)
		s.insertItem(vector, s.bisect(s.array(vector), item, after, s.less), item)
		return none
	}
}
