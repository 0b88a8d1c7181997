package symbolic

import (
	"slices"

	"github.com/grundy-dev/grundy/internal/proof/arith"
	"github.com/grundy-dev/grundy/internal/python/eval"
)

// The items of a list of any length need not be games of their own, as heaps.go takes them to be. A Reading singles
// out a few of them, with an unknown for each. The rest lie around those, in blocks that may be empty:
//
//	block 0    x    block 1    y    block 2
//	a[:i]     a[i]  a[i+1:j]  a[j]  a[j+1:]
//
// A block is one item of a sequence that stands for many, as the item of a loop does (sequence.go). Its path enters a
// loop whose track holds each of the block's items in turn. So copies, filters and maps of the list keep their blocks.
// The lengths of the blocks are unknowns too, and so i and j are terms. An index or a slice is followed only if it is
// written just as the place of a singled-out item or the edge of a block is.
//
// folds.go asks about all the items at once, and turns.go about one at a time.

// List is what a Reading has for a list of any length. Its rest is the items that are not singled out.
type List struct {
	Singled []int   // the tracks of the items that are singled out, in their order in the list
	Item    int     // the track that stands for any item of the rest, in the same way
	Place   int     // the track that has the place of that item (places.go)
	Lengths []int   // the tracks of the lengths of all the blocks but the last
	Folds   []*Fold // of the rest; the first is its length
	// Turns, if it is not nil, is the length of a list that start has made from a range (made_lists.go).
	Turns *arith.Term

	anyItem     arith.Term // the item whose number is on the track Item
	blocks      []*block
	deepestTurn int // see turns.go
}

// Length gives that of the rest.
func (l *List) Length() arith.Term { return arith.Variable(l.Folds[0].Track) }

// singledItems gives the values of those.
func (l *List) singledItems() (items []arith.Term) {
	low := l.anyItem.Minus(arith.Variable(l.Item))
	for _, track := range l.Singled {
		items = append(items, arith.Variable(track).Plus(low))
	}
	return items
}

// block is a run of items of the rest.
type block struct {
	number     int
	start      arith.Term // the place of its first item
	length     arith.Term
	isShuffled bool // its items may be anywhere in the sequence, and so may those around it
}

// newBlocks gives the list of any length, as a tuple. Each item is a number on a track, plus the same constant as item.
func (m *machine) newBlocks(item arith.Term) *sequence {
	if len(item.Tracks()) != 1 {
		m.refuseUseOfHeaps()
	}
	if m.reading.List == nil {
		m.reading.List = newList(item.Tracks()[0], m.reading.singled)
		m.reading.List.anyItem = item
	}
	list := m.reading.List
	s := m.newTuple()
	for i, b := range list.blocks {
		step := loopStep(list.Item, arith.True)
		step.block = b
		s.items = append(s.items, layer{path: step, value: item})
		if i < len(list.Singled) {
			s.appendAlways(list.singledItems()[i])
		}
	}
	return s
}

func newList(item, singled int) *List {
	l := &List{Item: item, Place: arith.Fresh()}
	l.Folds = []*Fold{{Kind: Total, Of: arith.Number(1), Track: arith.Fresh()}}
	start, remaining := arith.Number(0), l.Length()
	for number := range singled {
		l.Singled = append(l.Singled, arith.Fresh())
		l.Lengths = append(l.Lengths, arith.Fresh())
		length := arith.Variable(l.Lengths[number])
		l.blocks = append(l.blocks, &block{number: number, start: start, length: length})
		start = start.Plus(length).Shift(1)
		remaining = remaining.Minus(length)
	}
	l.blocks = append(l.blocks, &block{number: singled, start: start, length: remaining})
	return l
}

// readsBlocks reports whether this run has a list that is read in this way.
func (m *machine) readsBlocks() bool { return m.reading != nil && m.reading.byFolds }

// blockOf gives the block that some steps enter, or nil.
func blockOf(steps []*path) *block {
	for _, step := range steps {
		if step.block != nil {
			return step.block
		}
	}
	return nil
}

// hasBlocks reports whether a value is a sequence with an item that stands for a block.
func (m *machine) hasBlocks(v value) bool {
	s, isSequence := v.(*sequence)
	return isSequence && m.readsBlocks() &&
		slices.ContainsFunc(s.items, func(item layer) bool { return blockOf(m.stepsTo(s, item)) != nil })
}

// places is where the items of a sequence with blocks lie.
type places struct {
	edges  []arith.Term // the index at which each item begins, and then the length
	blocks []*block     // for each item, its block or nil
	empty  *block       // one that is known to have no item, or nil
}

// placesOf refuses a sequence whose order is not known, or from which something may have been left out.
func (m *machine) placesOf(s *sequence) places {
	p := places{edges: []arith.Term{arith.Number(0)}, empty: m.emptyBlock()}
	for i, item := range m.readItems(s) {
		steps := m.stepsTo(s, item)
		b := blockOf(steps)
		length := arith.Number(1)
		switch {
		case isSet(s):
			m.refuse("the order of a set")
		case b != nil && slices.Contains(p.blocks, b): // the items of the two copies may take turns, as in a product
			m.refuse("a place in a list that has each item of a list of any length more than once")
		case b != nil && !b.isShuffled && len(steps) == 1:
			length = b.length
		case len(steps) > 0:
			m.refuse("a place in a list of any length that has been sorted or filtered")
		}
		p.blocks = append(p.blocks, b)
		p.edges = append(p.edges, p.edges[i].Plus(length))
	}
	return p
}

// edgeAt gives the number of the edge that is written as an index is, or -1.
func (p places) edgeAt(index value) int {
	t, isTerm := index.(arith.Term)
	if !isTerm {
		return -1
	}
	if at := slices.IndexFunc(p.edges, t.Same); at >= 0 {
		return at
	}
	return slices.IndexFunc(p.edges, func(edge arith.Term) bool { return p.areEqual(edge, t) })
}

// blockIndex is the index of the present item of a block, in a loop over some places.
// It can pick that item from a list, and be told apart from the index of a singled-out item. In any other use it is
// a number (places.go).
type blockIndex struct {
	within places
	item   int
}

// indexFrom gives that of an item, counted from some number.
func (m *machine) indexFrom(first int64, p places, item int) value {
	var index value = p.edges[item]
	if p.blocks[item] != nil {
		index = &blockIndex{within: p, item: item}
	}
	if first == 0 {
		return index
	}
	return m.term(index).Shift(first)
}

// singledAt gives the number of the singled-out item that has an index, or -1.
func (p places) singledAt(index value) int {
	t, isTerm := index.(arith.Term)
	for at, b := range p.blocks {
		if isTerm && b == nil && p.areEqual(p.edges[at], t) {
			return at
		}
	}
	return -1
}

// plainlyDiffer reports whether a is an index within a block, and b is that of a singled-out item.
func plainlyDiffer(a, b value) bool {
	index, isInBlock := a.(*blockIndex)
	return isInBlock && index.within.singledAt(b) >= 0
}

func (m *machine) refusePlace() {
	m.refuse("an item of a list of any length that is picked by its place, and not by a loop over the list")
}

// singledItem gives the number of the item s[index], which must be singled out.
func (m *machine) singledItem(s *sequence, index value) int {
	at := m.placesOf(s).singledAt(index)
	if at < 0 {
		m.refusePlace()
	}
	return at
}

// itemAmongBlocks gives s[key].
func (m *machine) itemAmongBlocks(s *sequence, key value) value {
	if isSortedEnd(s, key) {
		return s.items[max(m.pickEnd(s, key), 0)].value // any item will do where there is none
	}
	index, isInBlock := key.(*blockIndex)
	p := m.placesOf(s)
	if !isInBlock {
		if at := p.singledAt(key); at >= 0 {
			return s.items[at].value
		}
		return m.itemAtPlace(s, m.term(key))
	}
	at := p.edgeAt(index.within.edges[index.item])
	if at < 0 || at == len(p.blocks) || p.blocks[at] != index.within.blocks[index.item] {
		m.refusePlace()
	}
	return s.items[at].value
}

// sliceOfBlocks gives s[bounds].
func (m *machine) sliceOfBlocks(s *sequence, bounds slice) *sequence {
	if isNone(bounds.start) && isNone(bounds.stop) && isNone(bounds.step) && !isSet(s) {
		return keepingOrder(m.collectLike(s, s), s)
	}
	if rest, ok := m.withoutEnd(s, bounds); ok {
		return rest
	}
	if taken, ok := m.everyNth(s, bounds); ok {
		return taken
	}
	p := m.placesOf(s)
	from, to := 0, len(s.items)
	if !isNone(bounds.start) {
		from = p.edgeAt(bounds.start)
	}
	if !isNone(bounds.stop) {
		to = p.edgeAt(bounds.stop)
	}
	if from < 0 || to < from || !isNone(bounds.step) {
		m.refusePlace()
	}
	return m.mapPlaces(s.class, s, from, to, func(item int) value { return s.items[item].value })
}

// mapPlaces makes a sequence that has a value in place of each of some items of another, blocks included.
func (m *machine) mapPlaces(class *eval.Type, s *sequence, from, to int, valueOf func(item int) value) *sequence {
	mapped := m.newSequence(class)
	for item := from; item < to; item++ {
		m.visitBeyond(func(v value) { m.add(mapped, v) }, valueOf(item), m.stepsTo(s, s.items[item])...)
	}
	return mapped
}

// enumerateBlocks gives the items of enumerate(s, first).
func (m *machine) enumerateBlocks(s *sequence, first int64) *sequence {
	p := m.placesOf(s)
	pairs := m.mapPlaces(eval.ListType, s, 0, len(s.items), func(item int) value {
		return m.newTuple(m.indexFrom(first, p, item), s.items[item].value)
	})
	pairs.isEachPlace = first == 0 && m.hasOwnPlaces(p)
	return pairs
}

// asIndices gives a range from one edge of the position's list to a later one, such as range(i + 1, len(a)), as a
// sequence with blocks. The places may be counted from 1. It gives what neighbours and asMadeList do for their ranges,
// and anything else as it is.
func (m *machine) asIndices(iterable value) value {
	r, isRange := iterable.(rangeValue)
	if !isRange || r.step != 1 || !m.readsBlocks() || m.reading.List == nil {
		return m.asMadeList(iterable)
	}
	whole := m.newBlocks(m.reading.List.anyItem)
	p := m.placesOf(whole)
	for first := range int64(2) {
		from, to := p.edgeAt(r.start.Shift(-first)), p.edgeAt(r.stop.Shift(-first))
		if from >= 0 && to > from {
			indexOf := func(item int) value { return m.indexFrom(first, p, item) }
			indices := m.mapPlaces(eval.TupleType, whole, from, to, indexOf)
			indices.isEachPlace = first == 0 && len(indices.items) == len(whole.items)
			return indices
		}
		if isConstant(r.start, first) && p.edges[len(p.blocks)].Same(r.stop.Shift(1-first)) {
			return m.neighbours(first)
		}
	}
	return iterable
}
