package eval

import "slices"

// DeepCopy is Python's copy.deepcopy(v). A value that is met twice is copied once.
func (t *Thread) DeepCopy(v Value) Value {
	copies := map[Value]Value{}
	var deepCopy func(Value) Value
	deepCopy = func(v Value) Value {
		if v.Kind() <= KindStr { // None, a number or a str, which holds no other value
			return v
		}
		copied, found := copies[v]
		if !found {
			t.Nested(func() { copied = t.Copy(v, deepCopy) })
			copies[v] = copied
		}
		return copied
	}
	return deepCopy(v)
}

// Copy makes a value like v that holds what item gives for each value within v.
func (t *Thread) Copy(v Value, item func(Value) Value) Value {
	switch v.Kind() {
	case KindTuple, KindList:
		items := t.Collect(v)
		for i := range items {
			items[i] = item(items[i])
		}
		if v.Type() == TupleType && slices.Equal(items, v.tuple()) {
			return v
		}
		if v.Kind() == KindTuple && v.Type() != TupleType {
			return TupleOfType(v.Type(), items)
		}
		return sequenceLike(v, items)
	case KindSet:
		return t.NewSet(v).Value()
	case KindDict:
		d := v.Dict().Copy(t)
		for i := range d.entries {
			d.entries[i].value = item(d.entries[i].value)
		}
		return d.Value()
	}
	if copier := v.Type().Copy; copier != nil {
		return copier(t, v, item)
	}
	return v
}

// uncopyable is the Copy of a type that CPython cannot copy.
func uncopyable(_ *Thread, self Value, _ func(Value) Value) Value {
	panic(Raise(TypeError, "cannot pickle '%s' object", self.TypeName()))
}

func init() {
	generatorType.Copy = uncopyable
	moduleClass.Copy = uncopyable
}
