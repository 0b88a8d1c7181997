package eval

func init() {
	DictType.New = Define("dict", "source=, /, **entries", dictNew)
	DictType.Compare = dictCompare
	DictType.Binary = dictUnion
	DictType.InPlace = dictUnionInPlace
	DictType.Statics = []*Builtin{Define("fromkeys", "keys, value=, /", dictFromkeys)}
	DictType.Methods = []*Builtin{
		Define("get", "key, default=, /", dictGet),
		viewMethod("keys", viewKind{keyOf, containsKey}),
		viewMethod("values", viewKind{valueOf, nil}),
		viewMethod("items", viewKind{pairOf, containsPair}),
		Define("setdefault", "key, default=, /", dictSetdefault),
		Define("pop", "key, default=, /", dictPop),
		Define("popitem", "", dictPopitem),
		Define("update", "source=, /, **entries", dictUpdate),
		Define("copy", "", dictCopy),
		Define("clear", "", dictClear),
	}
}

func dictNew(t *Thread, args []Value) Value {
	source, entries := args[0], args[1]
	d := new(Dict)
	d.Update(t, source)
	d.Update(t, entries)
	return d.Value()
}

func dictFromkeys(t *Thread, args []Value) Value {
	keys := args[0]
	v := args[1].Or(None)
	d := new(Dict)
	t.Each(keys, func(key Value) bool {
		d.Set(t, key, v)
		return true
	})
	return d.Value()
}

func dictCompare(t *Thread, op Op, self, other Value) (equal, ok bool) {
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

func (d *Dict) hasItem(t *Thread, key, v Value) bool {
	own, found := d.Get(t, key)
	return found && t.Equal(own, v)
}

// dictUnion is a | b. The result has the subtype of a or, failing that, of b.
func dictUnion(t *Thread, op Op, a, b Value) Value {
	if op != Or || a.Kind() != KindDict || b.Kind() != KindDict {
		return Value{}
	}
	union := a.Dict().Copy(t)
	switch {
	case a.Dict().lendsSubtype():
	case b.Dict().lendsSubtype():
		union.Subtype, union.Extra = b.Dict().Subtype, b.Dict().Extra
	default:
		union.Subtype, union.Extra = nil, Value{}
	}
	union.Update(t, b)
	return union.Value()
}

// lendsSubtype reports whether a union with d may be of d's subtype. A subtype with an operator of its own, such as
// Counter, gets as far as dictUnion only by declining, and then acts as a plain dict.
func (d *Dict) lendsSubtype() bool { return d.Subtype != nil && d.Subtype.Binary == nil }

func dictUnionInPlace(t *Thread, op Op, self, other Value) Value {
	if op != Or {
		return Value{}
	}
	self.Dict().Update(t, other)
	return self
}

func dictGet(t *Thread, args []Value) Value {
	self := args[0]
	key := args[1]
	fallback := args[2]
	v, _ := self.Dict().Get(t, key)
	return v.Or(fallback).Or(None)
}

func dictSetdefault(t *Thread, args []Value) Value {
	self := args[0]
	key := args[1]
	fallback := args[2]
	v, found := self.Dict().Get(t, key)
	if !found {
		v = fallback.Or(None)
		self.Dict().Set(t, key, v)
	}
	return v
}

func dictPop(t *Thread, args []Value) Value {
	self := args[0]
	key := args[1]
	fallback := args[2]
	v, found := self.Dict().Delete(t, key)
	if !found && fallback.IsAbsent() {
		panic(RaiseWith(KeyError, key))
	}
	return v.Or(fallback)
}

func dictPopitem(_ *Thread, args []Value) Value {
	key, v, ok := args[0].Dict().Pop(true)
	if !ok {
		panic(Raise(KeyError, "popitem(): dictionary is empty"))
	}
	return Tuple(key, v)
}

func dictUpdate(t *Thread, args []Value) Value {
	self := args[0]
	source := args[1]
	entries := args[2]
	self.Dict().Update(t, source)
	self.Dict().Update(t, entries)
	return None
}

func dictCopy(t *Thread, args []Value) Value { return args[0].Dict().Copy(t).Value() }

func dictClear(_ *Thread, args []Value) Value {
	args[0].Dict().Clear()
	return None
}
