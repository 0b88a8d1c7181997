package lower

import (
	"cmp"

	"github.com/grundy-dev/grundy/internal/python/eval"
)

// This file changes lists. Each change first asks changeable for the list.

// Whether a change may alter the length of a list or a set.
const (
	sameLength = false
	newLength  = true
)

// changeable gives a list or a set that is about to be changed, and makes sure that it can hold items of a type.
// That is never if none is added. For a new length the result is a vector.
func (s *scope) changeable(v *value, item *typ, resized bool) *value {
	v = s.onlyChangeable(s.notNone(v))
	v = s.materialize(s.notNone(v))
	isConstant := v.kind == constantKind && v.constant.Kind() != eval.KindTuple
	isTable := v.flavour.isMutable() && v.makers == nil
	if isConstant || isTable {
		s.refuse("a top-level table is changed")
	}
	if v.makers == nil { // a tuple, say, for which Python raises
		s.giveUp()
	}
	s.refuseIfCached(v.makers)
	s.requireOwnCopies(v.makers)
	s.requireItems(v.makers, item, resized)
	if v.kind == maskKind { // the changes that masks allow do not come here
		s.unmask(v.makers)
	}
	s.changes++
	s.noteChangeOf(v)
	if v.flavour == dequeFlavour && resized {
		s.countChange(v)
	}
	return v
}

// changeableList is changeable for a change by index, which is an error for a set.
func (s *scope) changeableList(v *value, item *typ, resized bool) *value {
	list := s.changeable(v, item, resized)
	if list.flavour.isSet() {
		s.giveUp()
	}
	return list
}

// setItem is Python's list[key] = item. It takes a dict too.
func (s *scope) setItem(list, key, item *value) {
	if isVariant(list) {
		s.eachAlternative(list, func(list *value) { s.setItem(list, key, item) })
		return
	}
	if instance := s.notNone(list); instance.isInstance() {
		s.onlySpecial(instance, "__setitem__", key, item)
		return
	}
	if dict := s.notNone(list); dict.flavour.isDict() {
		s.setEntry(dict, key, item)
		return
	}
	item = s.materialize(item)
	array := s.array(s.changeableList(list, s.typeOf(item), sameLength))
	s.storeItem(array, s.checkedIndex(key, array.length), item)
}

// setSlice is Python's list[lower:upper] = iterable.
func (s *scope) setSlice(list, lower, upper, iterable *value) {
	items := s.snapshot(iterable)
	vector := s.changeableList(s.sliceable(list), s.itemType(s.pieces(items)), newLength)
	array := s.array(vector)
	start, stop := s.sliceBounds(lower, upper, array.length)
	before := s.section(array, integer(0), start)
	after := s.section(array, stop, array.length)
	s.replaceItems(vector, before, items, after)
}

func (s *scope) listAppend(list, item *value) *value {
	item = s.materialize(item)
	s.appendItem(s.changeable(list, s.typeOf(item), newLength), item)
	return none
}

func (s *scope) listInsert(list, key, item *value) *value {
	item = s.materialize(item)
	vector := s.changeable(list, s.typeOf(item), newLength)
	at := s.clampedIndex(s.asInt(key), s.length(vector))
	s.insertItem(vector, at, item)
	return none
}

// isLazy reports whether an iterable may run code, or read a container, as each item is taken. What it is added to
// must then grow item by item, since that code may look at it.
func (l *lowering) isLazy(iterable *value) bool {
	iterable = l.notNone(iterable)
	return iterable.kind == streamKind && !iterable.isListed() || iterable.isInstance()
}

func (s *scope) listExtend(list, iterable *value) *value {
	if s.isLazy(iterable) {
		list = s.materialize(list)
		s.each(iterable, func(item *value) { s.listAppend(list, item) })
		return none
	}
	items := s.snapshot(iterable)
	vector := s.changeable(list, s.itemType(s.pieces(items)), newLength)
	array, first := s.lengthen(vector, s.length(items))
	s.copyItems(array, first, items)
	return none
}

// listPop takes the last item if the key is nil.
func (s *scope) listPop(list, key *value) *value {
	vector := s.changeableList(list, never, newLength)
	array := s.array(vector)
	at := s.checkedIndex(cmp.Or(key, integer(-1)), array.length)
	item := s.rawItem(array, at)
	s.removeItem(vector, at)
	return item
}

func (s *scope) listRemove(list, item *value) *value {
	list = s.materialize(list)
	s.listPop(list, s.indexOf(list, item))
	return none
}

func (s *scope) listSort(list, key, reverse *value) *value {
	return s.reorder(list, func(array *value) *value { return s.sortedEitherWay(array, key, reverse) })
}

func (s *scope) listReverse(list *value) *value {
	return s.reorder(list, func(array *value) *value {
		return s.rope(tupleFlavour, s.getSlice(array, none, none, integer(-1)))
	})
}

// reorder gives a list its own items in another order, of which reordered makes a copy.
func (s *scope) reorder(list *value, reordered func(array *value) *value) *value {
	array := s.array(s.changeable(list, never, sameLength))
	s.copyItems(array, integer(0), s.materialize(reordered(array)))
	return none
}

// copyOf is the method copy of a list or a set.
func (s *scope) copyOf(container *value) *value {
	if container.kind == maskKind {
		return s.asMask(container.flavour, container)
	}
	return s.rope(container.flavour, container)
}

// clearAll is the method clear of a list or a set.
func (s *scope) clearAll(container *value) *value {
	vector := s.changeable(container, never, newLength)
	s.store(vector.word, vectorLength, zero)
	return none
}
