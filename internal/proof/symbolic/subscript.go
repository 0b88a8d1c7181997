package symbolic

import (
	"slices"

	"github.com/grundy-dev/grundy/internal/proof/arith"
	"github.com/grundy-dev/grundy/internal/python/effects"
	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/python/syntax"
)

// slice is the start:stop:step of a subscript. A part that is left out is None.
type slice struct{ start, stop, step value }

func (m *machine) subscript(n *syntax.Subscript) value {
	container := m.expr(n.Value)
	if bounds, isSlice := n.Slice.(*syntax.Slice); isSlice {
		return m.getSlice(container, slice{m.expr(bounds.Lower), m.expr(bounds.Upper), m.expr(bounds.Step)})
	}
	return m.getItem(container, m.expr(n.Slice))
}

// getItem gives container[key].
func (m *machine) getItem(container, key value) value {
	m.refuseGenerator(container)
	switch c := container.(type) {
	case either:
		return m.mapSides(c, func(side value) value { return m.getItem(side, key) })
	case *sequence:
		if c.isHeaps() && key == (heapIndex{}) {
			return m.readItems(c)[heapItem].value
		}
		if m.hasBlocks(c) {
			return m.itemAmongBlocks(c, key)
		}
	case eval.Value:
		if effects.GrowsWhenRead(c) {
			m.refuse("this kind of dict")
		}
		if knownKey, isKnown := m.lower(key); isKnown {
			return m.liftKept(m.thread.GetItem(c, knownKey))
		}
		if c.Kind() == eval.KindDict {
			return m.lookUpInDict(c, key, nil)
		}
	}
	items := m.fixedItems(container)
	if known, isKnown := container.(eval.Value); isKnown && len(items) > 0 {
		m.thread.GetItem(known, eval.Int(0)) // this raises if the items have no indices, as a dict's keys have none
	}
	index := m.term(key)
	var result value
	for i, item := range slices.Backward(items) {
		result = m.merge(selects(index, i, len(items)), item, result)
	}
	m.failIf(isOutOfRange(index, len(items)))
	return result
}

// selects says where an index means item i of a sequence. A negative index counts from the end.
func selects(index arith.Term, i, length int) *arith.Cond {
	fromStart := arith.Equal(index, arith.Number(int64(i)))
	fromEnd := arith.Equal(index, arith.Number(int64(i-length)))
	return arith.Or(fromStart, fromEnd)
}

func isOutOfRange(index arith.Term, length int) *arith.Cond {
	tooLow := arith.Less(index, arith.Number(int64(-length)))
	tooHigh := arith.AtMost(arith.Number(int64(length)), index)
	return arith.Or(tooLow, tooHigh)
}

// lookUpInDict compares a key with each of those of a known dict. A missing key gives otherwise, or a fault if that is
// nil.
func (m *machine) lookUpInDict(dict eval.Value, key, otherwise value) value {
	if dict.Type() != eval.DictType {
		m.refuse("this kind of dict")
	}
	m.refuseUnhashable(key)
	result := otherwise
	found := arith.False
	for _, candidate := range m.thread.Collect(dict) {
		matches := m.equal(key, m.liftKept(candidate))
		result = m.merge(matches, m.liftKept(m.thread.GetItem(dict, candidate)), result)
		found = arith.Or(found, matches)
	}
	if otherwise == nil {
		m.failIf(arith.Not(found))
	}
	return result
}

// getSlice gives container[bounds]. The bounds must be known, unless they cut a list of any length at its heap.
func (m *machine) getSlice(container value, bounds slice) value {
	if is[either](container) {
		return m.mapSides(container, func(side value) value { return m.getSlice(side, bounds) })
	}
	m.refuseGenerator(container)
	s, isSequence := container.(*sequence)
	if m.hasBlocks(container) {
		return m.sliceOfBlocks(s, bounds)
	}
	if isSequence && s.isHeaps() {
		if part, ok := m.sliceOfHeaps(s, bounds); ok {
			return part
		}
	}
	known, boundsAreKnown := m.lowerAll(bounds.start, bounds.stop, bounds.step)
	whole, wholeIsKnown := m.lower(container)
	if !boundsAreKnown || !isSequence && !wholeIsKnown {
		m.refuse("a slice that depends on the position")
	}
	cut := func(v eval.Value) eval.Value { return m.thread.GetSlice(v, known[0], known[1], known[2]) }
	if !isSequence {
		return m.liftKept(cut(whole))
	}

	// The evaluator slices the range of the indices, which says what items to take.
	items := m.fixedItems(s)
	indices := eval.Range{Stop: int64(len(items)), Step: 1}.Value()
	part := m.newSequence(s.class)
	for _, i := range m.thread.Collect(cut(indices)) {
		part.appendAlways(items[i.Int()])
	}
	return part
}

// beginChange is called before a list is changed, other than by adding to it. It gives where the change is made.
func (m *machine) beginChange(s *sequence) (taken *arith.Cond) {
	// Within a loop that is younger than the list, the change would carry something from turn to turn.
	if s.class != eval.ListType || !s.mayChange() || len(m.loopsSince(s)) > 0 {
		m.refuse("this change to a list")
	}
	m.changes = append(m.changes, place{list: s})
	s.order = unsorted
	s.isDistinct = false
	return m.since(s.madeOn)
}

// setItem runs container[key] = v, for a list and a number. Each item becomes v where the present path holds and the
// key selects it, and stays as it was elsewhere.
func (m *machine) setItem(container, key, v value) {
	s, isSequence := container.(*sequence)
	if !isSequence || !isNumber(v) {
		m.refuse("this change to a list")
	}
	if m.hasBlocks(s) {
		m.changeAt(s, key, func(item int) {
			s.items[item].value = m.merge(m.beginChange(s), v, s.items[item].value)
		})
		return
	}
	taken := m.beginChange(s)
	if s.isHeaps() && key == (heapIndex{}) {
		s.items[heapItem].value = m.merge(taken, v, m.readItems(s)[heapItem].value)
		return
	}
	length := len(m.fixedItems(s))
	index := m.term(key)
	for i := range length {
		isAssigned := arith.And(taken, selects(index, i, length))
		s.items[i].value = m.merge(isAssigned, v, s.items[i].value)
	}
	m.failIf(isOutOfRange(index, length))
}
