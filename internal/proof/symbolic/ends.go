package symbolic

import (
	"slices"

	"github.com/grundy-dev/grundy/internal/proof/arith"
)

// The item at an end of a sorted list is its least or its most. So a[-1], a[:-1] and a.pop() pick an item by its value,
// as picks.go says, and so do a[0] and a[1:]. All of moves may use only one of the two.

// sortOrder is what is known of the order of a sequence with blocks. Any change to the sequence makes it unsorted.
type sortOrder int

const (
	unsorted   sortOrder = 0
	ascending  sortOrder = 1
	descending sortOrder = -1
)

// The indices of the ends.
const (
	firstIndex = 0
	lastIndex  = -1
)

func isConstant(v value, n int64) bool {
	t, isTerm := v.(arith.Term)
	return isTerm && t.Same(arith.Number(n))
}

// isSortedEnd reports whether s[index] is at an end of a sorted sequence.
func isSortedEnd(s *sequence, index value) bool {
	return s.order != unsorted && (isConstant(index, firstIndex) || isConstant(index, lastIndex))
}

// pickEnd gives the number of the item s[index], at an end of a sorted sequence, or notFound.
func (m *machine) pickEnd(s *sequence, index value) int {
	r := m.reading
	name := "min"
	if (s.order == ascending) == isConstant(index, lastIndex) {
		name = "max"
	}
	if !r.inMoves || r.picked != nil && r.pickedEnd != name || !m.hasAllItems(s) {
		m.refusePlace()
	}
	m.failIf(arith.Not(m.hasAnyItem(s)))
	if len(r.List.Singled) == 0 {
		m.endPath()
		return notFound
	}
	at := slices.IndexFunc(s.items, func(item layer) bool { return m.isAlwaysThere(s, item) })
	r.picked = m.equal(s.items[at].value, m.extreme(name, []value{s}, arith.Number(0)))
	r.pickedEnd = name
	return at
}

// withoutEnd gives s[1:] or s[:-1], for a sorted sequence. It reports false for any other slice.
func (m *machine) withoutEnd(s *sequence, bounds slice) (rest *sequence, ok bool) {
	var end int64
	switch {
	case s.order == unsorted || !isNone(bounds.step):
		return nil, false
	case isConstant(bounds.start, firstIndex+1) && isNone(bounds.stop):
		end = firstIndex
	case isNone(bounds.start) && isConstant(bounds.stop, lastIndex):
		end = lastIndex
	default:
		return nil, false
	}
	at := m.pickEnd(s, arith.Number(end))
	if at == notFound {
		return s, true
	}
	rest = m.collectLike(s, s)
	rest.items = slices.Delete(rest.items, at, at+1)
	m.shuffle(rest)
	return rest, true
}

// keepingOrder gives a copy the order of its original.
func keepingOrder(copied *sequence, original value) *sequence {
	if s, isSequence := original.(*sequence); isSequence {
		copied.order = s.order
	}
	return copied
}

// orderOfList gives that of the list in a position that has the layout.
func (s *Start) orderOfList(position value) sortOrder {
	list, _ := cellsOf(*s.layout, position)[s.layout.heapCell()].(*sequence)
	if list == nil {
		return unsorted
	}
	return list.order
}
