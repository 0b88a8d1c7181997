package eval

import "cmp"

// The views of a dict: what keys(), values() and items() give.

// viewKind is one of the three views.
type viewKind struct {
	item     func(*Thread, entry) Value
	contains func(t *Thread, d *Dict, v Value) bool // nil for the values, which do not act as a set
}

func keyOf(_ *Thread, e entry) Value   { return e.key }
func valueOf(_ *Thread, e entry) Value { return e.value }
func pairOf(t *Thread, e entry) Value  { return t.pair(e.key, e.value) }

func containsKey(t *Thread, d *Dict, key Value) bool { return t.Contains(d.Value(), key) }

func containsPair(t *Thread, d *Dict, pair Value) bool {
	return pair.Kind() == KindTuple && pair.length() == 2 && d.hasItem(t, pair.tuple()[0], pair.tuple()[1])
}

// viewMethod makes the method that gives a view. That of an OrderedDict differs only in the name of its class.
func viewMethod(name string, kind viewKind) *Builtin {
	plain := viewClass("dict_"+name, kind)
	ordered := viewClass("odict_"+name, kind)
	ordered.Base = &plain.Type
	return Define(name, "", func(t *Thread, args []Value) Value {
		self := args[0]
		if self.Type().Ordered {
			return ordered.Make(self.Dict())
		}
		return plain.MakeIn(t, self.Dict())
	})
}

func viewClass(name string, kind viewKind) *Class[*Dict] {
	class := &Class[*Dict]{Type{Name: name, Copy: uncopyable}}
	dictOf := func(view Value) *Dict { return *class.Of(view) }
	class.Len = func(self Value) int { return dictOf(self).Len() }
	class.Iter = func(t *Thread, self Value) Next { return dictOf(self).iterate(t, kind.item, false) }
	class.Reversed = func(t *Thread, self Value) Next { return dictOf(self).iterate(t, kind.item, true) }
	class.Repr = func(t *Thread, self Value) string { return name + "([" + t.JoinReprs(t.Collect(self)) + "])" }
	if kind.contains == nil {
		return class
	}
	class.Unhashable = true
	class.setLike = true
	class.Contains = func(t *Thread, self, v Value) bool { return kind.contains(t, dictOf(self), v) }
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
		onlyInB := t.membersOf(a, b, false)
		onlyInA := t.membersOf(b, a, false)
		return onlyInB.combine(t, Or, onlyInA.Value()).Value()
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

// compareView compares a view as a set: the sizes must compare rightly, and the smaller must lie within the larger.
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
