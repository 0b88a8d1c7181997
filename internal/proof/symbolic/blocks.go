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
	Lengths []int   // the tracks of the lengths of all the blocks but the last
	Folds   []*Fold // of the rest; the first is its length

	anyItem     arith.Term // the item whose number is on the track Item
	blocks      []*block
	deepestTurn int // see turns.go
}

// Length gives that of the rest.
func (l *List) Length() arith.Term { return arith.Variable(l.Folds[0].Track) }

// block is a run of items of the rest.
type block struct {
	number     int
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
	low := item.Minus(arith.Variable(list.Item))
	s := m.newTuple()
	for i, b := range list.blocks {
		step := loopStep(list.Item, arith.True)
		step.block = b
		s.items = append(s.items, layer{path: step, value: item})
		if i < len(list.Singled) {
			s.appendAlways(arith.Variable(list.Singled[i]).Plus(low))
		}
	}
	return s
}

func newList(item, singled int) *List {
	l := &List{Item: item, Folds: []*Fold{{Kind: Total, Of: arith.Number(1), Track: arith.Fresh()}}}
	remaining := l.Length()
	for number := range singled {
		l.Singled = append(l.Singled, arith.Fresh())
		l.Lengths = append(l.Lengths, arith.Fresh())
		length := arith.Variable(l.Lengths[number])
		l.blocks = append(l.blocks, &block{number: number, length: length})
		remaining = remaining.Minus(length)
	}
	l.blocks = append(l.blocks, &block{number: singled, length: remaining})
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
}

// placesOf refuses a sequence whose order is not known, or from which something may have been left out.
func (m *machine) placesOf(s *sequence) places {
	p := places{edges: []arith.Term{arith.Number(0)}}
	for i, item := range m.readItems(s) {
		steps := m.stepsTo(s, item)
		b := blockOf(steps)
		length := arith.Number(1)
		switch {
		case isSet(s):
			m.refuse("the order of a set")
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
	return slices.IndexFunc(p.edges, t.Same)
}

// blockIndex is the index of the present item of a block, in a loop over some places.
// It can only pick that item from a list, and be told apart from the index of a singled-out item.
type blockIndex struct {
	within places
	item   int
}

// index gives that of an item.
func (p places) index(item int) value {
	if p.blocks[item] != nil {
		return &blockIndex{within: p, item: item}
	}
	return p.edges[item]
}

// singledAt gives the number of the singled-out item that has an index, or -1.
func (p places) singledAt(index value) int {
	at := p.edgeAt(index)
	if at < 0 || at == len(p.blocks) || p.blocks[at] != nil {
		return -1
	}
	return at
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
	if !isInBlock {
		return s.items[m.singledItem(s, key)].value
	}
	p := m.placesOf(s)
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

// enumerateBlocks gives the items of enumerate(s).
func (m *machine) enumerateBlocks(s *sequence) *sequence {
	p := m.placesOf(s)
	return m.mapPlaces(eval.ListType, s, 0, len(s.items), func(item int) value {
		return m.newTuple(p.index(item), s.items[item].value)
	})
}

// asIndices gives a range from one edge of the position's list to a later one, such as range(i + 1, len(a)), as a
// sequence with blocks. It gives anything else as it is.
func (m *machine) asIndices(iterable value) value {
	r, isRange := iterable.(rangeValue)
	if !isRange || r.step != 1 || !m.readsBlocks() {
		return iterable
	}
	whole := m.newBlocks(m.reading.List.anyItem)
	p := m.placesOf(whole)
	from, to := p.edgeAt(r.start), p.edgeAt(r.stop)
	if from < 0 || to <= from {
		return iterable
	}
	return m.mapPlaces(eval.TupleType, whole, from, to, p.index)
}
