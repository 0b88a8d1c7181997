package eval

import "slices"

// asSet gives an iterable's items as a set, which must not be changed.
func (t *Thread) asSet(v Value) *Set {
	if v.isSet() {
		return v.Set()
	}
	return t.NewSet(v)
}

// filter makes a set of the members that other has, or of those that it lacks.
func (s *Set) filter(t *Thread, other *Set, has bool) *Set {
	kept := new(Set)
	t.Work(len(s.table))
	for _, slot := range s.table {
		if !slot.key.IsAbsent() && other.Has(t, slot.key) == has {
			kept.insert(t, slot.key, slot.hash)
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
	lacking := slices.ContainsFunc(s.table, func(slot setSlot) bool { return !slot.key.IsAbsent() && !other.Has(t, slot.key) })
	t.ascend()
	return !lacking
}

// combine makes the result of Or, And, Sub or Xor.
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
	switch op {
	case Or:
		s.update(t, other)
	case And:
		*s = *s.combine(t, op, other)
	default:
		if op == Sub && !other.isSet() { // the iteration may read the set as it shrinks
			t.Each(other, func(item Value) bool { return !s.hasKey(t, item) || s.discard(t, item) })
			return
		}
		for _, member := range t.Collect(t.asSet(other).Value()) {
			if !s.discard(t, member) && op == Xor {
				s.Add(t, member)
			}
		}
	}
}

// every reports whether a test holds of all the items. It takes no item after the first that fails.
func (t *Thread) every(iterable Value, test func(Value) bool) bool {
	all := true
	t.Each(iterable, func(item Value) bool {
		all = test(item)
		return all
	})
	return all
}

// hasKey is Has, without the allowance for seeking a set.
func (s *Set) hasKey(t *Thread, v Value) bool {
	if v.Kind() == KindSet {
		t.Hash(v) // which raises
	}
	return s.Has(t, v)
}

// isDisjoint is the method, of sets and of the views of a dict.
func isDisjoint(t *Thread, a []Value) Value {
	self, other := a[0], a[1]
	if !self.isSet() {
		return Bool(t.every(other, func(item Value) bool { return !t.Contains(self, item) }))
	}
	if other.isSet() && other.Set().Len() > self.Set().Len() {
		self, other = other, self
	}
	return Bool(t.every(other, func(item Value) bool { return !self.Set().hasKey(t, item) }))
}

func setLike(like Value, s *Set) Value {
	if like.Kind() == KindFrozenSet {
		return s.Frozen()
	}
	return s.Value()
}

func isSetOp(op Op) bool { return op == Or || op == And || op == Sub || op == Xor }

func compareSets(t *Thread, op Op, a, b *Set) bool {
	if op == Gt || op == Ge {
		a, b = b, a
	}
	sized := op == Le || op == Ge || (op == Eq) == (a.used == b.used)
	return sized && a.isSubset(t, b)
}

func init() {
	shared := []*Builtin{
		Define("copy", "", func(t *Thread, a []Value) Value { return setLike(a[0], t.NewSet(a[0])) }),
		Define("issubset", "other, /", func(t *Thread, a []Value) Value { return Bool(a[0].Set().isSubset(t, t.asSet(a[1]))) }),
		Define("issuperset", "other, /", func(t *Thread, a []Value) Value {
			return Bool(t.every(a[1], func(item Value) bool { return a[0].Set().hasKey(t, item) }))
		}),
		Define("isdisjoint", "other, /", isDisjoint),
	}
	changing := []*Builtin{
		Define("add", "item, /", func(t *Thread, a []Value) Value {
			a[0].Set().Add(t, a[1])
			return None
		}),
		Define("discard", "item, /", func(t *Thread, a []Value) Value {
			a[0].Set().discard(t, a[1])
			return None
		}),
		Define("remove", "item, /", func(t *Thread, a []Value) Value {
			if !a[0].Set().discard(t, a[1]) {
				panic(RaiseWith(KeyError, a[1]))
			}
			return None
		}),
		Define("pop", "", func(_ *Thread, a []Value) Value { return a[0].Set().pop() }),
		Define("clear", "", func(_ *Thread, a []Value) Value {
			*a[0].Set() = Set{}
			return None
		}),
	}
	for op, names := range map[Op][2]string{
		Or: {"union", "update"}, And: {"intersection", "intersection_update"},
		Sub: {"difference", "difference_update"}, Xor: {"symmetric_difference", "symmetric_difference_update"},
	} {
		signature, others := "*others", Value.tuple
		if op == Xor {
			signature, others = "other, /", func(other Value) []Value { return []Value{other} }
		}
		shared = append(shared, Define(names[0], signature, func(t *Thread, a []Value) Value {
			result := a[0].Set()
			for _, other := range others(a[1]) {
				result = result.combine(t, op, other)
			}
			if result == a[0].Set() {
				result = t.NewSet(a[0])
			}
			return setLike(a[0], result)
		}))
		changing = append(changing, Define(names[1], signature, func(t *Thread, a []Value) Value {
			for _, other := range others(a[1]) {
				a[0].Set().apply(t, op, other)
			}
			return None
		}))
	}
	SetType.Methods, FrozenSetType.Methods = slices.Concat(changing, shared), shared
	SetType.New = Define("set", "iterable=, /", func(t *Thread, a []Value) Value { return t.NewSet(a[0]).Value() })
	FrozenSetType.New = Define("frozenset", "iterable=, /", func(t *Thread, a []Value) Value { return t.NewSet(a[0]).Frozen() })
	SetType.InPlace = func(t *Thread, op Op, self, other Value) Value {
		if !isSetOp(op) || !other.isSet() {
			return Value{}
		}
		self.Set().apply(t, op, other)
		return self
	}
	for _, typ := range []*Type{SetType, FrozenSetType} {
		typ.Binary = func(t *Thread, op Op, a, b Value) Value {
			if !isSetOp(op) || !a.isSet() || !b.isSet() {
				return Value{}
			}
			return setLike(a, a.Set().combine(t, op, b))
		}
		typ.Compare = func(t *Thread, op Op, self, other Value) (bool, bool) {
			return other.isSet() && compareSets(t, op, self.Set(), other.Set()), other.isSet()
		}
	}
}
