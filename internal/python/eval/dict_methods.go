package eval

import (
	"cmp"
)

// dictView makes the method that gives the keys, values or items.
func dictView(name string, item func(entry) Value, contains func(t *Thread, d *Dict, v Value) bool) *Builtin {
	plain := viewClass("dict_"+name, item, contains)
	ordered := viewClass("odict_"+name, item, contains)
	ordered.Base = &plain.Type
	return Define(name, "", func(_ *Thread, a []Value) Value {
		if a[0].Type().Ordered {
			return ordered.Make(a[0].Dict())
		}
		return plain.Make(a[0].Dict())
	})
}

// viewClass makes the class of a view. Those that are given contains, the keys and the items, are sets as well.
func viewClass(name string, item func(entry) Value, contains func(t *Thread, d *Dict, v Value) bool) *Class[*Dict] {
	class := &Class[*Dict]{Type{Name: name, Copy: uncopyable}}
	class.Len = func(self Value) int { return (*class.Of(self)).Len() }
	class.Iter = func(_ *Thread, self Value) Next { return (*class.Of(self)).iterate(item, false) }
	class.Reversed = func(_ *Thread, self Value) Next { return (*class.Of(self)).iterate(item, true) }
	class.Repr = func(t *Thread, self Value) string { return name + "([" + t.JoinReprs(t.Collect(self)) + "])" }
	if contains == nil {
		return class
	}
	class.Unhashable, class.setLike = true, true
	class.Contains = func(t *Thread, self, v Value) bool { return contains(t, *class.Of(self), v) }
	class.Binary = combineViews
	class.Compare = compareView
	class.Methods = []*Builtin{Define("isdisjoint", "other, /", isDisjoint)}
	return class
}

// combineViews is a set operator with a view on one side. The values of items need not be hashable unless they
// are in the result.
func combineViews(t *Thread, op Op, a, b Value) Value {
	switch {
	case !isSetOp(op):
		return Value{}
	case op == And:
		if !a.Type().setLike {
			a, b = b, a
		}
		return t.membersOf(a, b, true).Value()
	case op == Xor && a.Type().setLike && b.Type().setLike:
		return t.membersOf(a, b, false).combine(t, Or, t.membersOf(b, a, false).Value()).Value()
	}
	return t.asSet(a).combine(t, op, b).Value()
}

// membersOf makes a set of the items that a container has, or of those that it lacks.
func (t *Thread) membersOf(container, items Value, has bool) *Set {
	kept := new(Set)
	t.Each(items, func(item Value) bool {
		if t.Contains(container, item) == has {
			kept.Add(t, item)
		}
		return true
	})
	return kept
}

func compareView(t *Thread, op Op, self, other Value) (result, ok bool) {
	if !other.isSet() && !other.Type().setLike {
		return false, false
	}
	if !holds(op, cmp.Compare(t.Len(self), t.Len(other))) {
		return false, true
	}
	if op == Gt || op == Ge {
		self, other = other, self
	}
	t.Nested(func() { result = t.every(self, func(item Value) bool { return t.Contains(other, item) }) })
	return result, true
}

func (d *Dict) hasItem(t *Thread, key, v Value) bool {
	own, found := d.Get(t, key)
	return found && t.Equal(own, v)
}

func init() {
	DictType.New = Define("dict", "source=, /, **entries", func(t *Thread, a []Value) Value {
		d := new(Dict)
		d.Update(t, a[0])
		d.Update(t, a[1])
		return d.Value()
	})
	DictType.Statics = []*Builtin{Define("fromkeys", "keys, value=, /", func(t *Thread, a []Value) Value {
		d := new(Dict)
		t.Each(a[0], func(key Value) bool {
			d.Set(t, key, a[1].Or(None))
			return true
		})
		return d.Value()
	})}
	DictType.Compare = func(t *Thread, op Op, self, other Value) (equal, ok bool) {
		if op != Eq || other.Kind() != KindDict {
			return false, false
		}
		equal = self.Dict().Len() == other.Dict().Len()
		t.Nested(func() {
			for key, v := range self.Dict().All() {
				equal = equal && other.Dict().hasItem(t, key, v)
			}
		})
		return equal, true
	}
	DictType.Binary = func(t *Thread, op Op, a, b Value) Value {
		if op != Or || a.Kind() != KindDict || b.Kind() != KindDict {
			return Value{}
		}
		// A subtype with an operator of its own, a Counter, has declined, and then acts as a plain dict.
		like := new(Dict)
		for _, d := range []*Dict{b.Dict(), a.Dict()} {
			if d.Subtype != nil && d.Subtype.Binary == nil {
				like = d
			}
		}
		union := a.Dict().Copy(t)
		union.Subtype, union.Extra = like.Subtype, like.Extra
		union.Update(t, b)
		return union.Value()
	}
	DictType.InPlace = func(t *Thread, op Op, self, other Value) Value {
		if op != Or {
			return Value{}
		}
		self.Dict().Update(t, other)
		return self
	}
	DictType.Methods = []*Builtin{
		Define("get", "key, default=, /", func(t *Thread, a []Value) Value {
			v, _ := a[0].Dict().Get(t, a[1])
			return v.Or(a[2]).Or(None)
		}),
		dictView("keys", keyOf, func(t *Thread, d *Dict, key Value) bool { return t.Contains(d.Value(), key) }),
		dictView("values", func(e entry) Value { return e.value }, nil),
		dictView("items", func(e entry) Value { return Tuple(e.key, e.value) }, func(t *Thread, d *Dict, item Value) bool {
			return item.Kind() == KindTuple && item.length() == 2 && d.hasItem(t, item.tuple()[0], item.tuple()[1])
		}),
		Define("setdefault", "key, default=, /", func(t *Thread, a []Value) Value {
			v, found := a[0].Dict().Get(t, a[1])
			if !found {
				v = a[2].Or(None)
				a[0].Dict().Set(t, a[1], v)
			}
			return v
		}),
		Define("pop", "key, default=, /", func(t *Thread, a []Value) Value {
			v, found := a[0].Dict().Delete(t, a[1])
			if !found && a[2].IsAbsent() {
				panic(RaiseWith(KeyError, a[1]))
			}
			return v.Or(a[2])
		}),
		Define("popitem", "", func(_ *Thread, a []Value) Value {
			key, v, ok := a[0].Dict().Pop(true)
			if !ok {
				panic(Raise(KeyError, "popitem(): dictionary is empty"))
			}
			return Tuple(key, v)
		}),
		Define("update", "source=, /, **entries", func(t *Thread, a []Value) Value {
			a[0].Dict().Update(t, a[1])
			a[0].Dict().Update(t, a[2])
			return None
		}),
		Define("copy", "", func(t *Thread, a []Value) Value { return a[0].Dict().Copy(t).Value() }),
		Define("clear", "", func(_ *Thread, a []Value) Value {
			a[0].Dict().Clear()
			return None
		}),
	}
}
