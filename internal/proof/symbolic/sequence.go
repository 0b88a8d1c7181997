package symbolic

import (
	"slices"

	"github.com/grundy-dev/grundy/internal/python/eval"
)

// sequence is a tuple, a list, a set or the items of a generator.
//
// Each item has the path on which it was added, and is there at the positions at which that holds. If the path enters
// a loop, the item stands for one from each turn. So [x] + [2 * k for k in range(x) if k != y] has two items:
//
//	x        always
//	2 * k    for each k such that k < x and k != y
//
// A sequence is fixed if each of its items is plainly there, once. Only then are its length and its order known, and
// whatever needs those refuses any other. A set is never fixed, and may list a member twice, since x may equal y.
type sequence struct {
	class  *eval.Type // the tuple, list or set type; a generator has that of a list
	items  []layer    // an item with a nil path is always there
	madeOn *path
	serial int // 1 for the first sequence that the machine made, and so on

	isFrozenSet bool      // Python's frozenset, which has the class of a set here
	frozen      bool      // see frozen.go
	order       sortOrder // see ends.go
	isDistinct  bool      // it has blocks, and lists no item twice (made_lists.go)
	isEachPlace bool      // it is range(len(a)) or enumerate(a), for a list with blocks (places.go)
	// openLoops counts the loops that are going through the items. Python's would see a change on the way.
	openLoops int

	// The loops, entered since it was made, that have read it and that have added to it. A loop that did both would
	// carry something from turn to turn, which its one unknown turn could not see.
	readIn, grownIn []*path

	// See generators.go.
	isGenerator   bool
	reads         []place // what the generator has read
	changesBefore int     // the count of the machine's changes when it had run
}

func (m *machine) newSequence(class *eval.Type, items ...value) *sequence {
	m.sequences++
	s := &sequence{class: class, madeOn: m.path, serial: m.sequences}
	for _, item := range items {
		s.appendAlways(item)
	}
	return s
}

func (m *machine) newTuple(items ...value) *sequence { return m.newSequence(eval.TupleType, items...) }

func (m *machine) newList(items ...value) *sequence { return m.newSequence(eval.ListType, items...) }

// appendAlways gives a sequence that is being made an item which is always there. A later change goes through add.
func (s *sequence) appendAlways(item value) { s.items = append(s.items, layer{value: item}) }

func (s *sequence) mayChange() bool { return !s.isFrozenSet && !s.frozen && s.openLoops == 0 }

// hasItem reports whether any item passes a test, whether or not it is there.
func (s *sequence) hasItem(test func(item value) bool) bool {
	return slices.ContainsFunc(s.items, func(item layer) bool { return test(item.value) })
}

// sequencesOfOneClass gives two values as sequences, if both are tuples, both are lists or both are sets.
func sequencesOfOneClass(a, b value) (s, t *sequence, ok bool) {
	s, aIsSequence := a.(*sequence)
	t, bIsSequence := b.(*sequence)
	return s, t, aIsSequence && bIsSequence && s.class == t.class && !s.isGenerator && !t.isGenerator
}

// loopsSince gives the steps of the open loops that have been entered since a sequence was made.
func (m *machine) loopsSince(s *sequence) []*path {
	return slices.DeleteFunc(m.path.beyond(s.madeOn), func(step *path) bool { return !step.entersLoop })
}

// isWithinAny reports whether any of some loops is still open.
func (m *machine) isWithinAny(loops []*path) bool { return slices.ContainsFunc(loops, m.path.passes) }

// readItems gives the items of a sequence, and notes that they have been read.
func (m *machine) readItems(s *sequence) []layer {
	m.refuseStale(s)
	if s.class != eval.TupleType && !s.isGenerator {
		m.reads = append(m.reads, place{list: s})
	}
	if m.isWithinAny(s.grownIn) {
		m.refuse("a list that a loop both reads and adds to")
	}
	s.readIn = append(s.readIn, m.loopsSince(s)...)
	return s.items
}

// add appends an item, which is there where the present path holds.
func (m *machine) add(s *sequence, v value) {
	if !s.mayChange() || m.isWithinAny(s.readIn) || len(s.items) > mostItems {
		m.refuse("this change to a list")
	}
	m.refuseGenerator(v)
	if isSet(s) {
		m.refuseUnhashable(v)
	}
	if holdsPart(v, func(part value) bool { return part == s }) { // no walk through it would end
		m.refuse("a list that holds itself")
	}
	item := layer{value: v, site: m.site()}
	if m.path != s.madeOn {
		item.path = m.path
	}
	s.items = append(s.items, item)
	s.order = unsorted
	s.isDistinct = false
	s.grownIn = append(s.grownIn, m.loopsSince(s)...)
	m.changes = append(m.changes, place{list: s})
}

// extend appends the items of an iterable.
func (m *machine) extend(s *sequence, iterable value) {
	if from, isSequence := iterable.(*sequence); isSequence && from.hasOtherHeaps() && m.canTakeBlocks(s) {
		m.extendWithBlocks(s, from)
		return
	}
	m.iterate(iterable, repeatsFor(s), func(item value) { m.add(s, item) })
}

// collect makes a new sequence of the items of some iterables.
func (m *machine) collect(class *eval.Type, iterables ...value) *sequence {
	s := m.newSequence(class)
	for _, iterable := range iterables {
		m.extend(s, iterable)
	}
	return s
}

// collectLike is collect, for a sequence of the same type as a model.
func (m *machine) collectLike(model *sequence, iterables ...value) *sequence {
	s := m.collect(model.class, iterables...)
	s.isFrozenSet = model.isFrozenSet
	return s
}

// stepsTo gives what must still hold for an item to be there. The steps of the present path hold already, and so do
// those on which the sequence was made, or it could not be in use.
func (m *machine) stepsTo(s *sequence, item layer) []*path {
	return slices.DeleteFunc(item.path.beyond(m.path), s.madeOn.passes)
}

// isAlwaysThere reports whether an item is there, once, wherever the present path is taken.
func (m *machine) isAlwaysThere(s *sequence, item layer) bool { return len(m.stepsTo(s, item)) == 0 }

// isFixed reports whether the length and the order of a sequence are known.
func (m *machine) isFixed(s *sequence) bool {
	if s.class == eval.SetType || s.hasOtherHeaps() {
		return false
	}
	for _, item := range m.readItems(s) {
		if !m.isAlwaysThere(s, item) {
			return false
		}
	}
	return true
}
