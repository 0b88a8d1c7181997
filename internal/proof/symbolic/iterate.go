package symbolic

import (
	"slices"

	"github.com/grundy-dev/grundy/internal/proof/arith"
	"github.com/grundy-dev/grundy/internal/python/eval"
)

// mostUnrolled is the length of the longest known range that is taken item by item. A longer one takes an unknown turn.
const mostUnrolled = 12

// each visits the items of an iterable, each on the path on which it is there.
// It may visit a member of a set twice. Where that matters, use iterate.
func (m *machine) each(iterable value, visit func(item value)) {
	switch v := iterable.(type) {
	case nil:
	case either:
		m.eachSide(v, func(side value) { m.each(side, visit) })
	case heapRange:
		m.visitBeyond(visit, heapIndex{}, loopStep(anyHeap, arith.True))
	case rangeValue:
		m.eachInRange(v, visit)
	case strides:
		m.eachStride(v, visit)
	case *sequence:
		m.eachInSequence(v, visit)
	case eval.Value:
		for _, item := range m.knownItems(v) {
			m.visitBeyond(visit, item)
		}
	default:
		m.refuse("a loop over this")
	}
}

// visitBeyond visits an item some steps beyond the present path, and comes back.
func (m *machine) visitBeyond(visit func(item value), item value, steps ...*path) {
	before := m.path
	m.enter(steps...)
	if !m.path.impossible() {
		visit(item)
	}
	m.path = before
}

func (m *machine) eachInRange(r rangeValue, visit func(item value)) {
	if known, isKnown := m.lower(r); isKnown && m.thread.Len(known) <= mostUnrolled {
		for _, item := range m.knownItems(known) {
			m.visitBeyond(visit, item)
		}
		return
	}
	// The track counts the turns from 0, whichever way the range goes.
	track := arith.Fresh()
	item := r.start.Plus(arith.Variable(track).Times(r.step))
	isInRange := arith.Less(item, r.stop)
	if r.step < 0 {
		isInRange = arith.Less(r.stop, item)
	}
	m.visitBeyond(visit, item, loopStep(track, isInRange))
}

func (m *machine) eachInSequence(s *sequence, visit func(item value)) {
	s.openLoops++
	defer func() { s.openLoops-- }()

	if m.isUnchangedHeaps(s) {
		m.visitBeyond(visit, s.items[heapItem].value, loopStep(anyHeap, arith.True))
		return
	}
	if s.hasOtherHeaps() {
		m.refuseUseOfHeaps()
	}
	began := m.now()
	isUnordered := false
	for _, item := range m.readItems(s) {
		steps := m.stepsTo(s, item)
		isUnordered = isUnordered || slices.ContainsFunc(steps, (*path).losesOrder)
		m.itemSite = item.site
		m.visitBeyond(visit, item.value, steps...)
	}
	m.refuseStale(s) // the visits may have changed what a generator reads
	if isUnordered {
		m.refuseDependenceOnOrder(began)
	}
	if isShuffled(s) {
		m.refuseUnshuffledCopies(began)
	}
}

// losesOrder reports whether the items that were added beyond a step may be listed in another order than Python's.
// Those of two appends in a loop take turns in Python, but here all of the first come before all of the second.
func (p *path) losesOrder() bool { return p.entersSet || p.entersLoop }

// refuseDependenceOnOrder is called after a loop whose turns may have been taken in another order than Python's.
// That shows only if one turn changes an older list and another reads it. To assign an item counts as both.
func (m *machine) refuseDependenceOnOrder(began moment) {
	changed := map[place]bool{}
	for _, p := range m.changes[began.changes:] {
		changed[p] = began.hadList(p)
	}
	if slices.ContainsFunc(m.reads[began.reads:], func(p place) bool { return changed[p] }) {
		m.refuse("a list that a loop both reads and changes, where the order of the turns is not known")
	}
}

// repeats says whether a loop over a set may visit a member twice, which is cheaper than to rule that out.
type repeats bool

const (
	withRepeats    repeats = true
	withoutRepeats repeats = false
)

// repeatsFor allows repeats in a loop that fills a set.
func repeatsFor(filled *sequence) repeats { return filled.class == eval.SetType }

// iterate is each, but can visit each member of a set just once, as Python does.
func (m *machine) iterate(iterable value, allowed repeats, visit func(item value)) {
	m.eachSide(iterable, func(side value) {
		if known, isKnown := side.(eval.Value); isKnown && isSet(known) {
			side = m.newSequence(eval.SetType, m.knownItems(known)...)
		}
		if isSet(side) && allowed == withoutRepeats && !isDistinct(side) {
			m.eachMemberOnce(side.(*sequence), visit)
		} else {
			m.each(side, visit)
		}
	})
}

// eachMemberOnce visits each item of a set on the path on which no earlier one equals it.
func (m *machine) eachMemberOnce(set *sequence, visit func(member value)) {
	if m.hasBlocks(set) {
		m.refuse("the distinct items of a list of any length")
	}
	began := m.now()
	earlier := m.newList()
	asList := &sequence{class: eval.ListType, items: m.readItems(set), madeOn: set.madeOn}
	for _, item := range m.possibleItems(asList) {
		// The order here is not Python's. A condition from Later is never plainly true, so a list that is filled by
		// these visits is not fixed, and nothing can ask for its order.
		isNew, settle := arith.Later()
		settle(arith.Not(m.contains(earlier, item.value)))
		m.under(item.there, func() { m.add(earlier, item.value) })
		m.visitBeyond(visit, item.value, &path{holds: arith.And(item.there, isNew), entersSet: true})
	}
	m.refuseDependenceOnOrder(began)
}

// distinct gives a set as a list of its members, in no known order. It gives anything else as it is.
func (m *machine) distinct(v value) value {
	if !isSet(v) {
		return v
	}
	return m.collect(eval.ListType, v)
}

// fixedItems gives the items of an iterable whose length and order are known, and refuses any other.
func (m *machine) fixedItems(iterable value) []value {
	if isSet(iterable) {
		m.refuse("the order of a set")
	}
	if !is[*sequence](iterable) {
		if known, isKnown := m.lower(iterable); isKnown {
			return m.knownItems(known)
		}
	}
	before := m.path
	var items []value
	m.each(iterable, func(item value) {
		if m.path != before {
			m.refuse("the size or the order of a list whose length depends on the position")
		}
		items = append(items, item)
	})
	return items
}

// unrolled gives a known range as a list, even if it is longer than mostUnrolled. It gives anything else as it is.
func (m *machine) unrolled(iterable value) value {
	if is[rangeValue](iterable) && m.isKnown(iterable) {
		return m.newList(m.fixedItems(iterable)...)
	}
	return iterable
}

// possibleItem is an item that is there at some positions.
type possibleItem struct {
	value value
	there *arith.Cond
}

// possibleItems gives all that may be in an iterable. It refuses one with an item that stands for many.
func (m *machine) possibleItems(iterable value) []possibleItem {
	before := m.path
	var items []possibleItem
	m.each(m.collect(eval.ListType, m.unrolled(iterable)), func(item value) {
		there, loops := condition(m.path.beyond(before))
		if loops != nil {
			m.refuse("a total over a range whose length depends on the position")
		}
		items = append(items, possibleItem{item, there})
	})
	return items
}

// someItem says where an iterable has an item that passes a test.
func (m *machine) someItem(iterable value, test func(item value) *arith.Cond) *arith.Cond {
	if m.hasBlocks(iterable) {
		return m.someItemAmongBlocks(iterable, test)
	}
	before := m.path
	found := arith.False
	m.each(iterable, func(item value) {
		there, loops := condition(m.path.beyond(before))
		if slices.Contains(loops, anyHeap) {
			m.refuse("a question about all the items of a list of any length")
		}
		found = arith.Or(found, arith.Exists(arith.And(there, test(item)), loops...))
		m.refuseUnknownsOfTurns(loops)
	})
	return found
}

// hasAnyItem says where an iterable is not empty.
func (m *machine) hasAnyItem(iterable value) *arith.Cond {
	return m.someItem(iterable, func(value) *arith.Cond { return arith.True })
}
