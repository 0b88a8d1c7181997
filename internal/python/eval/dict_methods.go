package eval

// dictView makes the method that gives the keys, values or items.
func dictView(name string, item func(entry) Value, contains func(t *Thread, d *Dict, v Value) bool) *Builtin {
	class := &Class[*Dict]{Type{Name: "dict_" + name, Unhashable: true}}
	class.Len = func(self Value) int { return (*class.Of(self)).Len() }
	class.Iter = func(_ *Thread, self Value) Next { return (*class.Of(self)).iterate(item, false) }
	class.Reversed = func(_ *Thread, self Value) Next { return (*class.Of(self)).iterate(item, true) }
	class.Repr = func(t *Thread, self Value) string { return class.Name + "([" + t.JoinReprs(t.Collect(self)) + "])" }
	if contains != nil { // keys and items are sets as well
		class.Contains = func(t *Thread, self, v Value) bool { return contains(t, *class.Of(self), v) }
		class.Binary = func(t *Thread, op Op, a, b Value) Value {
			if !isSetOp(op) {
				return Value{}
			}
			return t.asSet(a).combine(t, op, b).Value()
		}
		class.Compare = func(t *Thread, op Op, self, other Value) (bool, bool) {
			ok := other.isSet() || other.TypeName() == "dict_keys" || other.TypeName() == "dict_items"
			return ok && compareSets(t, op, t.asSet(self), t.asSet(other)), ok
		}
	}
	return Define(name, "", func(_ *Thread, a []Value) Value { return class.Make(a[0].Dict()) })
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
		for _, key := range t.view(a[0]) {
			d.Set(t, key, a[1].Or(None))
		}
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
		return DictType.InPlace(t, op, a.Dict().Copy(t).Value(), b)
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
