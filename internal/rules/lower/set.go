package lower

import (
	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/python/syntax"
	"github.com/grundy-dev/grundy/internal/rules/ir"
)

// A set is a sorted array with no item twice.

// newSet makes a set or a frozenset of the items of an iterable.
func (s *scope) newSet(f flavour, iterable *value) *value {
	iterable = s.notNone(iterable)
	if s.guesses.hasMasks() && !iterable.flavour.isSet() {
		iterable = s.collect(tupleFlavour, iterable) // so that the type of its items is known
	}
	if mask := s.asMask(f, iterable); mask != nil {
		return mask
	}
	if iterable.flavour.isSet() {
		return s.rope(f, iterable)
	}
	pieces := s.materializedPieces(s.sortedBy(iterable, s.memberLess))
	array := pieces[0]
	if array.kind == tupleKind {
		array = s.buildWritable(pieces, s.itemType(pieces))
	}
	s.checkHashable(array.item)
	return s.rope(f, s.dropRepeats(array))
}

// dropRepeats moves the distinct items of a new sorted array to its front, and gives them.
func (l *lowering) dropRepeats(array *value) *value {
	kept := l.copied(zero)
	l.eachIndex(array.length, func(i *value) {
		item := l.rawItem(array, i)
		count := number(kept, anyLength)
		l.block(func(repeated *label) {
			l.when(relate(ir.NotEqual, count, integer(0)), func() {
				previous := l.rawItem(array, l.minus(count, integer(1)))
				l.jumpIf(l.equal(previous, item), repeated)
			})
			l.pushItem(array, kept, item)
		})
	})
	return l.section(array, integer(0), number(kept, bounds{0, array.length.high}))
}

// checkHashable refuses a type of members that Python cannot hash, or that has floats, which have no total order.
func (l *lowering) checkHashable(t *typ) {
	if t != nil && t.class != nil {
		l.checkHashableClass(t.kind, t.class)
	}
	if t == nil || t.flavour.isMutable() || t.kind == floatKind {
		l.refuse("a set holds what is not made of ints, strings and tuples")
	}
	for _, item := range t.items {
		l.checkHashable(item)
	}
}

func isSetOperator(op eval.Op) bool {
	return op == eval.Or || op == eval.And || op == eval.Sub || op == eval.Xor
}

// combineSets applies Or, And, Sub or Xor to a set and an iterable.
func (s *scope) combineSets(op eval.Op, set, iterable *value) *value {
	f := set.flavour
	iterable = s.listedFor(set, iterable)
	if combined := s.combineMasks(op, set, iterable); combined != nil {
		return combined
	}
	a := s.indexable(set)
	if op == eval.Or {
		b := s.step(operandStep).collect(tupleFlavour, iterable)
		return s.newSet(f, s.rope(tupleFlavour, a, b))
	}
	b := s.indexable(s.step(operandStep).newSet(frozenFlavour, iterable))
	if op == eval.Xor {
		onlyInA := s.filterByMembership(a, b, false)
		onlyInB := s.filterByMembership(b, a, false)
		return s.newSet(f, s.rope(tupleFlavour, onlyInA, onlyInB))
	}
	return s.rope(f, s.filterByMembership(a, b, op == eval.And))
}

// filterByMembership gives the items of a set that are in another, or those that are not. They stay in order.
func (s *scope) filterByMembership(set, other *value, isIn bool) *value {
	source := s.array(set)
	result := s.allocate(tupleFlavour, source.item, source.length)
	kept := s.copied(zero)
	s.eachIndex(source.length, func(i *value) {
		item := s.rawItem(source, i)
		s.when(testIs(s.contains(other, item), isIn), func() { s.pushItem(result, kept, item) })
	})
	return s.section(result, integer(0), number(kept, anyLength))
}

// updateSet is combineSets in place, as in set |= other.
func (s *scope) updateSet(op eval.Op, set, other *value) *value {
	set = s.materialize(set)
	if s.isLazy(other) && set.flavour == setFlavour && (op == eval.Or || op == eval.Sub) {
		change := (*scope).setAdd
		if op == eval.Sub {
			change = (*scope).setDiscard
		}
		s.each(other, func(item *value) { change(s.step(callbackStep), set, item) })
		return none
	}
	other = s.listedFor(set, other)
	if s.changeMask(op, set, other) {
		return none
	}
	result := s.array(s.rope(tupleFlavour, s.combineSets(op, set, other)))
	s.replaceItems(s.changeable(set, result.item, newLength), result)
	return none
}

func (s *scope) setAdd(set, item *value) *value {
	item = s.materialize(item)
	t := s.typeOf(item)
	s.checkHashable(t)
	set = s.materialize(set)
	if s.changeMask(eval.Or, set, tuple(item)) {
		return none
	}
	vector := s.changeable(set, t, newLength)
	array := s.array(vector)
	at := s.bisect(array, item, beforeEquals, s.memberLess)
	s.block(func(present *label) {
		s.when(relate(ir.Less, at, array.length), func() { s.jumpIf(s.equal(s.rawItem(array, at), item), present) })
		s.insertItem(vector, at, item)
	})
	return none
}

func (s *scope) setDiscard(set, item *value) *value { return s.takeFromSet(set, item, func() {}) }

func (s *scope) setRemove(set, item *value) *value { return s.takeFromSet(set, item, s.giveUp) }

func (s *scope) takeFromSet(set, item *value, ifAbsent func()) *value {
	set = s.materialize(set)
	item = s.materialize(item)
	if s.isMemberFor(set, item) && set.makers != nil {
		s.when(s.maskContains(set, item).Not(), ifAbsent)
		s.changeMask(eval.Sub, set, tuple(item))
		return none
	}
	vector := s.changeable(set, never, newLength)
	s.block(func(done *label) {
		s.block(func(absent *label) {
			s.removeItem(vector, s.indexOrJump(s.array(vector), item, absent))
			s.jump(done)
		})
		ifAbsent()
	})
	return none
}

func (s *scope) isDisjoint(set, other *value) *value {
	common := s.combineSets(eval.And, set, other)
	return s.boolean(s.truthOf(common).Not())
}

// isSubset is Python's a < b or a <= b, for sets.
func (s *scope) isSubset(op syntax.Operator, a, b *value) ir.Test {
	if b.kind == maskKind {
		return s.isSubsetOfMask(op, a, b)
	}
	a = s.array(a)
	b = s.array(b)
	return s.truthOf(s.decide(func(no *label) {
		s.jumpIf(s.compare(op, a.length, b.length).Not(), no)
		s.eachIndex(a.length, func(i *value) { s.jumpIf(s.contains(b, s.rawItem(a, i)).Not(), no) })
	}))
}
