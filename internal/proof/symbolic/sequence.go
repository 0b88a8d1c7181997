package symbolic

import (
	"slices"

	"github.com/grundy-dev/grundy/internal/proof/arith"
	"github.com/grundy-dev/grundy/internal/python/effects"
	"github.com/grundy-dev/grundy/internal/python/eval"
)

// sequence is a tuple, a list, a set or a generator's items. Each item is there if its path holds,
// once for each turn of the loops that the path enters. A set may list an item twice.
type sequence struct {
	class  *eval.Type
	items  []layer
	born   *path
	serial int
	// What a generator has read, and the count of changes when it was made.
	reads  []place
	made   int
	lazy   bool // a generator, which is run at once, and so must be used at once
	frozen bool // it may be seen under another name, or is being gone through
	// A list that a loop both reads and adds to would carry something from turn to turn.
	readIn, grownIn []*path
}

// In a list of unknown length one heap is singled out, and the rest are left as two blocks.
type (
	others    struct{ after bool }
	heapIndex struct{ plus int64 } // that heap's place
	heapCount struct{}             // the list's length
	heapRange struct{}             // the range of its places
	// nimSum is the xor of a term over the heaps. With isZero it is whether that is 0, or with negated is not.
	nimSum struct {
		of              arith.Term
		isZero, negated bool
	}
)

func (m *machine) newSequence(class *eval.Type, values ...value) *sequence {
	m.lists++
	s := &sequence{class: class, born: m.path, serial: m.lists}
	for _, v := range values {
		s.items = append(s.items, layer{nil, v})
	}
	return s
}

// loopsSince gives the loops that have been entered since a sequence was made.
func (m *machine) loopsSince(s *sequence) []*path {
	return slices.DeleteFunc(m.path.beyond(s.born), func(step *path) bool { return !step.loop })
}

func (m *machine) items(s *sequence) []layer {
	if m.checkFresh(s); s.class != eval.TupleType && !s.lazy {
		m.reads = append(m.reads, place{list: s})
	}
	if s.readIn = append(s.readIn, m.loopsSince(s)...); slices.ContainsFunc(s.grownIn, m.path.passes) {
		m.refuse("a list that a loop both reads and adds to")
	}
	return s.items
}

func (m *machine) add(s *sequence, v value) {
	if m.changes = append(m.changes, place{list: s}); s.frozen || slices.ContainsFunc(s.readIn, m.path.passes) || len(s.items) > mostItems {
		m.refuse("this change to a list")
	}
	item := layer{value: m.keep(v)}
	if m.path != s.born {
		item.path = m.path
	}
	s.items, s.grownIn = append(s.items, item), append(s.grownIn, m.loopsSince(s)...)
}

func hasOthers(s *sequence) bool {
	return slices.ContainsFunc(s.items, func(item layer) bool { _, is := item.value.(others); return is })
}

// isHeaps reports whether a sequence is a list of unknown length, with one item between its two blocks.
func isHeaps(s *sequence) bool {
	return len(s.items) == 3 && s.items[0].value == others{false} && s.items[2].value == others{true} && s.items[1].path == nil && s.class != eval.SetType
}

func (m *machine) isUnchanged(s *sequence) bool {
	if !isHeaps(s) {
		return false
	}
	heap, is := s.items[1].value.(arith.Term)
	return is && heap.Same(*m.heap)
}

// steps gives what must still hold for an item to be there. What held where its sequence was made does already.
func (m *machine) steps(s *sequence, item layer) []*path {
	if steps := slices.DeleteFunc(item.path.beyond(m.path), s.born.passes); len(steps) > 0 {
		return steps
	}
	return nil
}

func (m *machine) isPlain(s *sequence) bool {
	return s.class != eval.SetType && !hasOthers(s) && !slices.ContainsFunc(m.items(s), func(item layer) bool { return m.steps(s, item) != nil })
}

// plain gives the items of something whose length and order are known.
func (m *machine) plain(v value) (values []value) {
	before := m.path
	if isSet(v) {
		m.refuse("the order of a set")
	} else if _, is := v.(*sequence); !is && m.isKnown(v) {
		known, _ := m.lower(v)
		return m.members(known)
	}
	m.each(v, func(item value) {
		if values = append(values, item); m.path != before {
			m.refuse("the size or the order of a list whose length depends on the position")
		}
	})
	return values
}

func isSet(v value) bool {
	s, is := v.(*sequence)
	known, isKnown := v.(eval.Value)
	return is && s.class == eval.SetType || isKnown && (known.Kind() == eval.KindSet || known.Kind() == eval.KindFrozenSet)
}

// members gives the items of what does not depend on the position.
func (m *machine) members(known eval.Value) (values []value) {
	if m.thread.Len(known) > mostItems {
		m.refuse("a list with more than %d items", mostItems)
	}
	for _, item := range m.thread.Collect(known) {
		values = append(values, m.shared(item))
	}
	return values
}

// enter adds steps to the path, which must not be within their loops already.
func (m *machine) enter(steps ...*path) {
	for _, step := range steps {
		if _, open := condition(m.path.beyond(nil)); step.loop && slices.Contains(open, step.track) {
			m.refuse("a list that is gone through within a loop over itself")
		} else if !m.path.impossible() {
			m.path = &path{step.holds, step.loop, step.track, m.path}
		}
	}
}

// each visits the items of an iterable, each on the path on which it is there.
func (m *machine) each(v value, visit func(value)) {
	before := m.path
	one := func(item value, steps ...*path) {
		if m.enter(steps...); !m.path.impossible() {
			visit(item)
		}
		m.path = before
	}
	switch v := v.(type) {
	case nil:
	case either:
		m.across(v, func(side value) value { m.each(side, visit); return nil })
	case heapRange:
		one(heapIndex{}, &path{holds: arith.True, loop: true, track: anyHeap})
	case span:
		if known, is := m.lower(v); is && m.thread.Len(known) <= mostUnrolled {
			m.each(m.lift(eval.List(m.thread.Collect(known)...)), visit)
			return
		}
		track := arith.Fresh()
		n := v.start.Plus(arith.Variable(track).Times(v.step))
		one(n, &path{holds: arith.Less(n.Times(sign(v.step)), v.stop.Times(sign(v.step))), loop: true, track: track})
	case *sequence:
		defer func(was bool) { v.frozen = was }(v.frozen)
		if v.frozen = true; m.isUnchanged(v) {
			one(v.items[1].value, &path{holds: arith.True, loop: true, track: anyHeap})
			return
		} else if hasOthers(v) {
			m.refuse("this use of a list of any length")
		}
		for _, item := range m.items(v) {
			one(item.value, m.steps(v, item)...)
		}
		m.checkFresh(v)
	case eval.Value:
		for _, item := range m.members(v) {
			one(item)
		}
	default:
		m.refuse("a loop over this")
	}
}

func sign(n int64) int64 { return min(max(n, -1), 1) }

// collect makes a new sequence of the items of some iterables. The blocks of a list of unknown length stay as they are.
func (m *machine) collect(class *eval.Type, iterables ...value) *sequence {
	s := m.newSequence(class)
	for _, v := range iterables {
		m.extend(s, v)
	}
	return s
}

func (m *machine) extend(s *sequence, v value) {
	from, is := v.(*sequence)
	switch {
	case is && hasOthers(from) && m.path.beyond(s.born) == nil && s.class != eval.SetType && !s.frozen:
		if slices.ContainsFunc(m.items(from), func(item layer) bool { return item.path != nil }) {
			m.refuse("this use of a list of any length")
		}
		s.items = append(s.items, from.items...)
	default:
		m.over(v, s.class == eval.SetType, func(item value) { m.add(s, item) })
	}
}

func (m *machine) isKnown(v value) bool {
	_, is := m.lower(v)
	return is
}

// any says whether some item passes a test.
func (m *machine) any(v value, test func(value) *arith.Cond) *arith.Cond {
	before, found := m.path, arith.False
	m.each(v, func(item value) {
		there, loops := condition(m.path.beyond(before))
		if slices.Contains(loops, anyHeap) {
			m.refuse("a question about all the items of a list of any length")
		}
		found = arith.Or(found, arith.Exists(arith.And(there, test(item)), loops...))
	})
	return found
}

// counted visits the items of an iterable that has no loop in it, each with whether it is there.
func (m *machine) counted(v value, visit func(item value, there *arith.Cond)) {
	before := m.path
	if _, is := v.(span); is && m.isKnown(v) {
		v = m.newSequence(eval.ListType, m.plain(v)...)
	}
	var items []value
	var conditions []*arith.Cond
	m.each(m.collect(eval.ListType, v), func(item value) {
		there, loops := condition(m.path.beyond(before))
		if items, conditions = append(items, item), append(conditions, there); loops != nil {
			m.refuse("a total over a range whose length depends on the position")
		}
	})
	for i, item := range items {
		visit(item, conditions[i])
	}
}

func (m *machine) getItem(container, key value) value {
	s, isSequence := m.keep(container).(*sequence)
	if _, is := container.(either); is {
		return m.across(container, func(side value) value { return m.getItem(side, key) })
	} else if isSequence && isHeaps(s) && key == (heapIndex{}) {
		return m.items(s)[1].value
	} else if known, is := container.(eval.Value); is && effects.GrowsWhenRead(known) {
		m.refuse("this kind of dict")
	} else if is && m.isKnown(key) {
		index, _ := m.lower(key)
		return m.shared(m.thread.GetItem(known, index))
	} else if is && known.Kind() == eval.KindDict {
		return m.lookUp(known, key, nil)
	}
	var result value
	values, index := m.plain(container), m.term(key)
	count := int64(len(values))
	for i, v := range slices.Backward(values) {
		result = m.merge(arith.Or(arith.Equal(index, arith.Number(int64(i))), arith.Equal(index, arith.Number(int64(i)-count))), v, result)
	}
	m.failIf(arith.Or(arith.Less(index, arith.Number(-count)), arith.AtMost(arith.Number(count), index)))
	return result
}

// lookUp reads a dict that does not depend on the position. A missing key is a fault if there is nothing else to give.
func (m *machine) lookUp(dict eval.Value, key, otherwise value) value {
	result, found := otherwise, arith.False
	if dict.Type() != eval.DictType {
		m.refuse("this kind of dict")
	}
	for _, k := range m.thread.Collect(dict) {
		is := m.equal(key, m.shared(k))
		result, found = m.merge(is, m.shared(m.thread.GetItem(dict, k)), result), arith.Or(found, is)
	}
	if otherwise == nil {
		m.failIf(arith.Not(found))
	}
	return result
}

// getSlice takes bounds that are None or constants, or the two that cut a list of unknown length at its heap.
func (m *machine) getSlice(container value, bounds [3]value) value {
	if _, is := container.(either); is {
		return m.across(container, func(side value) value { return m.getSlice(side, bounds) })
	}
	s, is := m.keep(container).(*sequence)
	if is && isHeaps(s) {
		for cut, part := range map[[2]value][2]int{{eval.None, heapIndex{}}: {0, 1}, {heapIndex{1}, eval.None}: {2, 3}, {eval.None, eval.None}: {0, 3}} {
			if !isNumber(bounds[0]) && !isNumber(bounds[1]) && cut == [2]value(bounds[:2]) && !isNumber(bounds[2]) && bounds[2] == eval.None {
				return &sequence{class: s.class, items: slices.Clone(m.items(s)[part[0]:part[1]]), born: m.path}
			}
		}
	}
	known, ok := m.lowerAll(bounds[:]...)
	if whole, isKnown := m.lower(container); ok && isKnown && !is {
		return m.shared(m.thread.GetSlice(whole, known[0], known[1], known[2]))
	} else if !ok || !is {
		m.refuse("a slice that depends on the position")
	}
	values, part := m.plain(s), m.newSequence(s.class)
	for _, i := range m.thread.Collect(m.thread.GetSlice(eval.Range{Stop: int64(len(values)), Step: 1}.Value(), known[0], known[1], known[2])) {
		part.items = append(part.items, layer{nil, values[i.Int()]})
	}
	return part
}

func (m *machine) setItem(container, key, v value) {
	s, is := container.(*sequence)
	if !is || s.class != eval.ListType || s.frozen || len(m.loopsSince(s)) > 0 || !isNumber(v) {
		m.refuse("this change to a list")
	}
	m.changes = append(m.changes, place{list: s})
	taken, _ := condition(m.path.beyond(s.born))
	if isHeaps(s) && !isNumber(key) && key == (heapIndex{}) {
		s.items[1].value = m.merge(taken, v, s.items[1].value)
		return
	}
	values, index := m.plain(s), m.term(key)
	count := int64(len(values))
	for i := range count {
		is := arith.Or(arith.Equal(index, arith.Number(i)), arith.Equal(index, arith.Number(i-count)))
		s.items[i].value = m.merge(arith.And(taken, is), v, s.items[i].value)
	}
	m.failIf(arith.Or(arith.Less(index, arith.Number(-count)), arith.AtMost(arith.Number(count), index)))
}
