package eval

import (
	"cmp"
	"slices"
)

// The operations on whole sets, which the operators and the methods share.

func isSetOp(op Op) bool { return op == Or || op == And || op == Sub || op == Xor }

// asSet gives an iterable's items as a set, which must not be changed.
func (t *Thread) asSet(v Value) *Set {
	if v.isSet() {
		return v.Set()
	}
	return t.NewSet(v)
}

// combine makes the result of Or, And, Sub or Xor. An intersection goes through the same operand as in CPython, since
// that decides the order of the result, and which of two equal members it has.
func (s *Set) combine(t *Thread, op Op, other Value) *Set {
	switch {
	case op == Sub:
		return s.filter(t, t.asSet(other), false)
	case op == And && other.isSet() && other.Set().used > s.used:
		return s.filter(t, other.Set(), true)
	case op == And:
		return t.asSet(other).filter(t, s, true)
	}
	result := t.NewSet(s.Value())
	result.apply(t, op, other)
	return result
}

// apply is combine in place.
func (s *Set) apply(t *Thread, op Op, other Value) {
	switch {
	case op == Or:
		s.update(t, other)
	case op == And:
		*s = *s.combine(t, op, other)
	case op == Sub && !other.isSet(): // the iteration may read the set as it shrinks
		t.Each(other, func(item Value) bool {
			if s.hasKey(t, item) {
				s.discard(t, item)
			}
			return true
		})
	default:
		members := t.Collect(t.asSet(other).Value()) // a copy, since other may be s
		for _, member := range members {
			removed := s.discard(t, member)
			if op == Xor && !removed {
				s.Add(t, member)
			}
		}
	}
}

// filter makes a set of the members that other has, or of those that it lacks.
func (s *Set) filter(t *Thread, other *Set, has bool) *Set {
	kept := t.emptySet()
	t.Work(len(s.table))
	for _, slot := range s.table {
		if !slot.key.IsAbsent() && other.hasSlot(t, slot) == has {
			kept.insertNew(t, slot)
		}
	}
	return kept
}

func (s *Set) isSubset(t *Thread, other *Set) bool {
	if s.used > other.used {
		return false
	}
	t.descend()
	t.Work(len(s.table))
	lacking := slices.ContainsFunc(s.table, func(slot setSlot) bool {
		return !slot.key.IsAbsent() && !other.hasSlot(t, slot)
	})
	t.ascend()
	return !lacking
}

// compareSets applies Eq, Lt, Le, Gt or Ge, where less means a subset.
func compareSets(t *Thread, op Op, a, b *Set) bool {
	if !holds(op, cmp.Compare(a.used, b.used)) {
		return false
	}
	if op == Gt || op == Ge {
		return b.isSubset(t, a)
	}
	return a.isSubset(t, b)
}

// hasKey is Has, but raises TypeError for a set, as adding it would.
func (s *Set) hasKey(t *Thread, v Value) bool {
	if v.Kind() == KindSet {
		t.Hash(v) // which raises
	}
	return s.Has(t, v)
}

// setLike makes a frozenset if like is one, and a set otherwise.
func setLike(like Value, s *Set) Value {
	if like.Kind() == KindFrozenSet {
		return s.Frozen()
	}
	return s.Value()
}
