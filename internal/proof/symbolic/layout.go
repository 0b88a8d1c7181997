package symbolic

import (
	"github.com/grundy-dev/grundy/internal/proof/arith"
	"github.com/grundy-dev/grundy/internal/python/eval"
)

// layout is the form that all the positions of a game share. A position is its layout and its cells, which are its ints
// in order: (3, (1, 4)) has the cells 3, 1 and 4.
type layout struct {
	kind  layoutKind
	items []layout // of a tuple
	isSet bool     // of a list of any length (made_lists.go)
}

type layoutKind int

const (
	intLayout      layoutKind = iota // one cell
	optionalLayout                   // one cell, which may stand for None (optional.go)
	tupleLayout                      // the cells of its items; a list is taken as a tuple
	heapsLayout                      // a list of any length, whose one cell is the singled-out heap
)

// noHeap is the index of the singled-out heap in a position that has none.
const noHeap = -1

// size gives the count of cells.
func (l layout) size() int {
	if l.kind != tupleLayout {
		return 1
	}
	size := 0
	for _, item := range l.items {
		size += item.size()
	}
	return size
}

// heapCell gives the index of the cell that stands for a list of any length, or noHeap.
func (l layout) heapCell() int {
	if l.kind == heapsLayout {
		return 0
	}
	index := noHeap
	cellsBefore := 0
	for _, item := range l.items {
		if within := item.heapCell(); within != noHeap {
			index = cellsBefore + within
		}
		cellsBefore += item.size()
	}
	return index
}

// knownPosition gives the evaluator's position with some cells. A list of any length gets one item.
func (l layout) knownPosition(cells []int64) eval.Value {
	switch l.kind {
	case intLayout, optionalLayout:
		return l.knownCell(eval.Int(cells[0]))
	case heapsLayout:
		return eval.Tuple(eval.Int(cells[0]))
	}
	var items []eval.Value
	for _, item := range l.items {
		items = append(items, item.knownPosition(cells))
		cells = cells[item.size():]
	}
	return eval.Tuple(items...)
}

// position gives the machine's position with some cells.
func (m *machine) position(l layout, cells []arith.Term) value {
	switch l.kind {
	case intLayout:
		return cells[0]
	case optionalLayout:
		return m.optionalValue(cells[0])
	case heapsLayout:
		return m.inLayoutOfList(l, m.newHeaps(cells[0]))
	}
	tuple := m.newTuple()
	for _, item := range l.items {
		tuple.appendAlways(m.position(item, cells))
		cells = cells[item.size():]
	}
	return tuple
}

// inLayoutOfList makes a new tuple into a set, if the layout has one. It must then list no item twice.
func (m *machine) inLayoutOfList(l layout, list *sequence) *sequence {
	if !l.isSet {
		return list
	}
	list.isDistinct = true
	const isFrozen = true
	return m.setOf(list, isFrozen)
}

// flatten gives the layout and the cells of a position.
func (m *machine) flatten(position value) (layout, []arith.Term) {
	if e, isEither := position.(either); isEither {
		return m.flattenEither(e)
	}
	if isNumber(position) {
		return layout{kind: intLayout}, []arith.Term{m.term(position)}
	}
	if isNone(position) {
		return layout{kind: optionalLayout}, []arith.Term{arith.Number(NoneCell)}
	}
	s := m.positionSequence(position)
	if s.hasOtherHeaps() {
		cells := m.inPlaceOfHeap(s)
		if len(cells) != 1 {
			m.refuseUseOfHeaps()
		}
		return layout{kind: heapsLayout}, cells
	}
	tuple := layout{kind: tupleLayout}
	var cells []arith.Term
	for _, item := range m.fixedItems(s) {
		itemLayout, itemCells := m.flatten(item)
		tuple.items = append(tuple.items, itemLayout)
		cells = append(cells, itemCells...)
	}
	return tuple, cells
}

// positionSequence gives a position, or a part of one, that is a tuple or a list. It refuses anything else.
func (m *machine) positionSequence(position value) *sequence {
	s, isSequence := position.(*sequence)
	if !isSequence || s.isGenerator || s.class == eval.SetType {
		m.refuse("a position that holds %s", nounFor(position))
	}
	return s
}

// nounFor says what a value is, that is neither an int nor a tuple or a list.
func nounFor(v value) string {
	switch {
	case isNone(v):
		return "None"
	case isText(v):
		return "a string"
	case isSet(v):
		return "a set"
	case is[sum](v):
		return "a Sum, where the items of a list are not each a game"
	}
	return "something other than ints"
}

func (m *machine) flattenEither(e either) (layout, []arith.Term) {
	var thenLayout, otherLayout layout
	var cells, otherCells []arith.Term
	m.under(e.test, func() { thenLayout, cells = m.flatten(e.then) })
	m.under(arith.Not(e.test), func() { otherLayout, otherCells = m.flatten(e.otherwise) })
	both := thenLayout.withOptionalCellsOf(otherLayout)
	var thenFits, otherFits bool
	m.under(e.test, func() { thenFits = m.fits(both, thenLayout, cells) })
	m.under(arith.Not(e.test), func() { otherFits = m.fits(both, otherLayout, otherCells) })
	if !thenFits || !otherFits {
		m.refuse("positions of different forms")
	}
	for i := range cells {
		cells[i] = arith.If(e.test, cells[i], otherCells[i])
	}
	return both, cells
}
