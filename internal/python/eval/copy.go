package eval

import "slices"

// DeepCopy is Python's copy.deepcopy(v).
func (t *Thread) DeepCopy(v Value) Value {
	copies := map[Value]Value{}
	var item func(Value) Value
	item = func(v Value) (result Value) {
		if v.Kind() < KindTuple {
			return v
		}
		result = copies[v]
		if result.IsAbsent() {
			t.Nested(func() { result = t.Copy(v, item) })
			copies[v] = result
		}
		return result
	}
	return item(v)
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
