package symbolic

import (
	"github.com/grundy-dev/grundy/internal/proof/arith"
	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/python/syntax"
)

// The functions here make one value of all the items of an iterable. Each item takes a term of its own in the result,
// so the items may come and go with the position, but their count must have a bound.

// total adds up a term for each item that is there.
func (m *machine) total(iterable value, termOf func(item value) arith.Term) arith.Term {
	items, rest := m.itemsAndRest(iterable)
	total := m.totalOfRest(rest, termOf)
	for _, item := range items {
		total = total.Plus(arith.If(item.there, termOf(item.value), arith.Number(0)))
	}
	return total
}

// length gives len(v).
func (m *machine) length(v value) value {
	m.refuseGenerator(v)
	if s, isSequence := v.(*sequence); isSequence && s.isHeaps() {
		return heapCount{}
	}
	return m.total(m.distinct(v), func(value) arith.Term { return arith.Number(1) })
}

// xor gives the nim-sum of some items.
func (m *machine) xor(iterable value) value {
	if total, isOverHeaps := m.xorOverHeaps(iterable); isOverHeaps {
		return total
	}
	items, rest := m.itemsAndRest(iterable)
	if ofRest := m.fold(Xor, rest, m.term); ofRest != nil {
		items = append(items, possibleItem{value: ofRest.value(), there: arith.True})
	}
	total := arith.Number(0)
	for i, item := range items {
		t := arith.If(item.there, m.term(item.value), arith.Number(0))
		if i == 0 {
			total = t // 0 ^ t would take a track
		} else {
			total = m.term(m.binary(syntax.BitXor, total, t))
		}
	}
	return total
}

// extreme gives min(args) or max(args), by the name. Otherwise is the default, or nil if there is none.
func (m *machine) extreme(name string, args []value, otherwise value) value {
	var iterable value = m.newList(args...)
	if len(args) == 1 {
		iterable = m.distinct(args[0])
	}
	items, rest := m.itemsAndRest(iterable)
	if rest != nil {
		kind := Least
		if name == "max" {
			kind = Most
		}
		ofRest, _ := m.extremeOfRest(kind, rest)
		items = append(items, ofRest)
	}
	best := arith.Number(0)
	anyYet := arith.False
	for _, item := range items {
		t := m.term(item.value)
		isBetter := arith.Less(t, best)
		if name == "max" {
			isBetter = arith.Less(best, t)
		}
		replaces := arith.And(item.there, arith.Or(arith.Not(anyYet), isBetter))
		best = boolOrInt(arith.If(replaces, t, best), item.value)
		anyYet = arith.Or(anyYet, item.there)
	}
	if otherwise == nil {
		m.failIf(arith.Not(anyYet))
	}
	return m.merge(anyYet, best, otherwise)
}

// reduce is that of functools. Initial has one value or none. It gives nil if there is nothing to reduce.
func (m *machine) reduce(fn, iterable value, initial []value) value {
	if len(initial)+len(m.fixedItems(iterable)) == 0 {
		return nil
	}
	// The function is called from within each, which refuses a change to the items that are still to come.
	soFar := initial
	m.each(m.unrolled(iterable), func(item value) {
		if len(soFar) > 0 {
			item = m.apply(fn, soFar[0], item)
		}
		soFar = []value{item}
	})
	return soFar[0]
}

// sortedPossible is sorted, for ints that are each there only at some positions. Each takes its condition along, so
// those that are there end up in order, wherever the others do.
func (m *machine) sortedPossible(items []possibleItem) *sequence {
	for i := range items {
		for k := i; k > 0; k-- {
			a, b := items[k-1], items[k]
			left, right := m.term(a.value), m.term(b.value)
			swap := arith.Less(right, left)
			lower := boolOrInt(arith.If(swap, right, left), a.value, b.value)
			higher := boolOrInt(arith.If(swap, left, right), a.value, b.value)
			items[k-1] = possibleItem{lower, arith.Choose(swap, b.there, a.there)}
			items[k] = possibleItem{higher, arith.Choose(swap, a.there, b.there)}
		}
	}
	sorted := m.newList()
	for _, item := range items {
		m.under(item.there, func() { m.add(sorted, item.value) })
	}
	return sorted
}

// sorted is an insertion sort that never stops early, so it makes the same comparisons whatever the numbers are.
func (m *machine) sorted(iterable value) *sequence {
	if s, isSequence := iterable.(*sequence); isSequence && s.hasOtherHeaps() {
		return m.sortedHeaps(s)
	}
	if m.hasBlocks(iterable) {
		unordered := m.collect(eval.ListType, iterable)
		m.shuffle(unordered)
		unordered.order = ascending
		return unordered
	}
	if s, isSequence := iterable.(*sequence); isSequence && !isSet(s) && !m.isFixed(s) {
		return m.sortedPossible(m.possibleItems(s))
	}
	items := m.fixedItems(iterable)
	for i := range items {
		for k := i; k > 0; k-- {
			left, right := m.term(items[k-1]), m.term(items[k])
			swap := arith.Less(right, left)
			lower := boolOrInt(arith.If(swap, right, left), items[k-1], items[k])
			higher := boolOrInt(arith.If(swap, left, right), items[k-1], items[k])
			items[k-1], items[k] = lower, higher
		}
	}
	return m.newList(items...)
}
