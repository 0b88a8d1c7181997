package parts

import (
	"reflect"
	"slices"

	"github.com/grundy-dev/grundy/internal/python/syntax"
)

// value describes what an expression gives. It is one of the types below.
type value any

// own is a value that depends on nothing but the singled-out item and the fixed fields.
type own struct {
	// field is 1 more than the index of the field whose very value this is, or whose item. It is 0 for all else.
	field int
}

// foreign is a value that may depend on anything.
type foreign struct{ from syntax.Node }

type (
	// index is that of the singled-out item, plus a constant.
	index struct{ plus int64 }
	// length is that of the lists.
	length struct{}
	// otherIndex and otherItem stand for each of the others, in a comprehension that makes a list anew.
	otherIndex struct{}
	otherItem  struct{ field int }
	// truth is a bool that is known: whether an index is that of the singled-out item.
	truth bool
)

// tuple is a display, such as (k, rest).
type tuple struct {
	items  []value
	isList bool
}

// move is a grundy.Move, with no points and no extra turn.
type move struct{ to value }

// function is a def or a lambda, and the frame in which it was made. That is nil at the top level.
type function struct {
	node  syntax.Node
	outer *frame
}

// many is a collection of unknown size, such as a list of moves. Each of its items is like one of these.
type many struct {
	items []value
	// perItem says that it has items from every turn. To go through it is to go through the turns again.
	perItem bool
	// inOrder says that it has just one item from each, in the order of the list.
	inOrder bool
	aliased bool // as in a list
}

// list is a field that is a list, or what has been made of it.
type list struct {
	field         int
	before, after bool // it has the items before the singled-out one, and those after it
	count         int  // of its own items, or unknownCount
	most          int  // of those, at the most. It is 2 for any more than 1.
	order         Order
	// ownItem is the field of the one own item, if that is the singled-out one, as own has it.
	ownItem int
	// undo is the statement that would bring that item back, after something was added to it or taken from it.
	undo change
	// added says that it has had items which were not in the position.
	added bool
	// lead is how many of the fixed fields stand before it, as they do in a position that is given to *args.
	lead int

	// class is listClass or tupleClass, or givenClass while it is as the rules get it.
	class class
	// aliased says that another name may hold the same list, and so a change in place could not be followed.
	aliased bool
}

const unknownCount = -1

type class int

const (
	givenClass class = iota
	listClass
	tupleClass
)

// change is "list[i] op= amount".
type change struct {
	op     syntax.Operator
	amount string // a name or a number
}

// Order says where a move puts what it leaves of an item.
type Order int

// Only in a list that is InPlace does an index still mean what it did.
const (
	InPlace Order = iota
	AtEnd
	AtFront
	Rising
	Falling
	Unknown
)

func wholeList(field int) list {
	return list{field: field, before: true, after: true, count: 1, most: 1, ownItem: field + 1}
}

// isAligned reports whether a list has one item at the index of the singled-out one, and the others at theirs.
func (l list) isAligned() bool {
	return l.before && l.after && l.count == 1 && l.order == InPlace && l.lead == 0
}

// isWhole reports whether a list has just the items of its field.
func (l list) isWhole() bool { return l.isAligned() && l.ownItem == l.field+1 }

// withOwn gives a list that has so many own items, of which nothing more is known.
func (l list) withOwn(count int) list {
	if count != l.count {
		l.most = min(count, 2)
		if count == unknownCount {
			l.most = 2
		}
	}
	l.count, l.ownItem, l.undo = count, 0, change{}
	return l
}

func addCounts(a, b int) int {
	if a == unknownCount || b == unknownCount {
		return unknownCount
	}
	return a + b
}

func is[Kind any](v value) bool {
	_, isOfKind := v.(Kind)
	return isOfKind
}

func same(a, b value) bool { return reflect.DeepEqual(a, b) }

// isOwn reports whether all of a value is own.
func isOwn(v value) bool {
	switch v := v.(type) {
	case own, truth:
		return true
	case tuple:
		return areOwn(v.items)
	case many:
		return !v.perItem && areOwn(v.items)
	}
	return false
}

func areOwn(values []value) bool {
	return !slices.ContainsFunc(values, func(v value) bool { return !isOwn(v) })
}

// asHeld describes a value that has been kept somewhere. If it is an iterator, it may have been used in part.
func asHeld(v value) value {
	if items, isMany := v.(many); isMany {
		items.inOrder = false
		return items
	}
	return v
}

// with gives a collection that may also have items like some values.
func (m many) with(values ...value) many {
	for _, v := range values {
		if !slices.ContainsFunc(m.items, func(item value) bool { return same(item, v) }) {
			m.items = append(slices.Clip(m.items), v)
		}
	}
	m.inOrder = false
	return m
}

// join describes a value that may be either of two, where an own test has chosen between them.
func join(a, b value) value {
	switch {
	case same(a, b) || is[foreign](a):
		return a
	case is[foreign](b):
		return b
	case is[list](a) && is[list](b):
		return joinLists(a.(list), b.(list))
	case is[move](a) && is[move](b):
		return move{join(a.(move).to, b.(move).to)}
	case is[many](a) && is[many](b):
		first, second := a.(many), b.(many)
		// A collection from within one turn cannot be mixed with one from them all.
		if first.perItem != second.perItem && len(first.items) > 0 && len(second.items) > 0 {
			return foreign{}
		}
		first.perItem = first.perItem || second.perItem
		first.aliased = first.aliased || second.aliased
		return first.with(second.items...)
	case is[tuple](a) && is[tuple](b) && len(a.(tuple).items) == len(b.(tuple).items):
		joined := tuple{isList: a.(tuple).isList || b.(tuple).isList}
		for i, item := range a.(tuple).items {
			joined.items = append(joined.items, join(item, b.(tuple).items[i]))
		}
		return joined
	case isOwn(a) && isOwn(b):
		return own{}
	}
	return foreign{}
}

func joinLists(a, b list) value {
	if a.field != b.field || a.before != b.before || a.after != b.after || a.lead != b.lead {
		return foreign{}
	}
	if a.count != b.count {
		a.count = unknownCount
	}
	if a.ownItem != b.ownItem || a.undo != b.undo {
		a = a.withOwn(a.count)
	}
	// Nothing hangs on the order but that it is not taken to be InPlace.
	a.order = max(a.order, b.order)
	a.most = max(a.most, b.most)
	a.added = a.added || b.added
	a.aliased = a.aliased || b.aliased
	return a
}
