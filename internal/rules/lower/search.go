package lower

import (
	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/rules/ir"
)

// contains is Python's item in container.
func (s *scope) contains(container, item *value) ir.Test {
	item = s.materialize(item)
	container = s.notNone(container)
	if container.isInstance() && defines(container.instanceType(), "__contains__") {
		return s.truthOf(s.onlySpecial(container, "__contains__", item))
	}
	if isEnumType(container) || container.isInstance() && s.plain(container) != container {
		s.refuse("in is used on %s", describe(container))
	}
	switch {
	case container.isConstantOf(eval.KindDict):
		return s.constantHasKey(container, item)
	case s.isMemberFor(container, item):
		return s.maskContains(container, item)
	case container.kind == dictKind:
		return s.hasKey(container, item)
	case container.flavour == keysView:
		return s.hasKey(container.inner(), item)
	}
	if container.flavour.isSet() && item.flavour.isMutable() {
		s.refuse("a list or a set is sought in a set")
	}
	return s.truthOf(s.decide(func(no *label) {
		opened := s.open(container)
		switch {
		case opened.flavour == textFlavour:
			at := s.findText(opened, item, integer(0))
			s.jumpIf(relate(ir.Less, at, integer(0)), no)
		case opened.kind == rangeKind && item.kind == intKind:
			s.jumpUnlessInRange(opened, item, no)
		case s.suitsBinarySearch(opened, item):
			s.indexOrJump(s.array(opened), item, no)
		default:
			s.block(func(yes *label) {
				s.each(container, func(other *value) { s.jumpIf(s.equal(other, item), yes) })
				s.jump(no)
			})
		}
	}))
}

// suitsBinarySearch reports whether a container is a set that may be large, with members that can be put in order
// against an item.
func (l *lowering) suitsBinarySearch(container, item *value) bool {
	const mostScanned = 4
	if !container.flavour.isSet() || l.length(container).high <= mostScanned {
		return false
	}
	common := l.join(l.array(container).item, l.typeOf(item))
	return common != nil && !common.holdsVariant() && item.kind != maybeKind && item.kind != noneKind
}

// Where bisect puts an item, among those that equal it.
const (
	beforeEquals = false
	afterEquals  = true
)

// bisect gives the index at which an item would go in an array that is sorted by an ordering.
func (l *lowering) bisect(array, item *value, after bool, less ordering) *value {
	low := l.copied(zero)
	high := l.copied(array.length.word)
	l.plainLoop(func(exit *label) {
		l.jumpIf(ir.Compare(ir.NotLess, low, high), exit)
		middle := l.op(ir.Shr, l.op(ir.Add, low, high), one)
		other := l.rawItem(array, number(middle, anyLength))
		var goesLater ir.Test
		if after {
			goesLater = less(item, other).Not()
		} else {
			goesLater = less(other, item)
		}
		newLow := l.pick(goesLater, l.op(ir.Add, middle, one), low)
		newHigh := l.pick(goesLater, high, middle)
		l.assign([]ir.Operand{low, high}, []ir.Operand{newLow, newHigh})
	})
	return number(low, bounds{0, array.length.high})
}

// indexOrJump gives the index of an item among the members of a set, or jumps.
func (l *lowering) indexOrJump(array, item *value, absent *label) *value {
	at := l.bisect(array, item, beforeEquals, l.memberLess)
	l.jumpIf(relate(ir.NotLess, at, array.length), absent)
	l.jumpIfUnequal(l.rawItem(array, at), item, absent)
	return at
}
