package eval

// fillSlots makes the slots of a class's Type call its special methods. The operators do not go through slots: see
// class_operators.go. It runs again whenever a special name is assigned.
func (c *UserClass) fillSlots() {
	typ := c.typ
	typ.Special = callSpecial
	typ.Copy = copyInstance
	typ.Call = nil
	if call := c.defined("__call__"); call != nil {
		typ.Call = func(t *Thread, self Value, args []Value, names []string) (result Value) {
			t.descend() // __call__ may itself be an instance
			result = t.callMemberNamed(call, self, args, names)
			t.ascend()
			return result
		}
	}
	c.fillText()
	c.fillHash()
	c.fillSize()
	c.fillItems()
	c.fillIteration()
	c.overrides = c.definesOperator()
	if c.enum != nil && c.enum.mixin != nil {
		c.fillFromMixin()
	}
}

// defined gives a special method that is not merely that of object, tuple or an exception, or else nil.
func (c *UserClass) defined(name string) *Member {
	if a := c.attribute(name); a.isDefined() {
		return &a.Member
	}
	return nil
}

// callSpecial is the Special of a user class.
func callSpecial(t *Thread, self Value, name string, args ...Value) Value {
	c := self.Type().User
	m := c.defined(name)
	if m == nil {
		return Value{}
	}
	if t == nil {
		t = c.thread()
	}
	return t.callMember(m, self, args...)
}

func (c *UserClass) fillText() {
	slot := func(name string) func(*Thread, Value) string {
		m := &c.attribute(name).Member
		return func(t *Thread, self Value) string {
			text := t.callMember(m, self).Plain()
			if text.Kind() != KindStr {
				panic(Raise(TypeError, "%s returned non-string (type %s)", name, text.TypeName()))
			}
			return text.Str()
		}
	}
	c.typ.Repr = slot("__repr__")
	c.typ.Str = slot("__str__")
}

func (c *UserClass) fillHash() {
	typ := c.typ
	m := c.defined("__hash__")
	typ.Unhashable = m != nil && m.Value.IsNone()
	switch {
	case typ.Unhashable:
		typ.Hash = nil
	case m != nil:
		typ.Hash = func(t *Thread, self Value) int64 {
			h := t.callMember(m, self).Plain()
			if !h.IsInteger() {
				panic(Raise(TypeError, "__hash__ method should return an integer"))
			}
			if h.IsInt() {
				return h.n
			}
			return t.Hash(h)
		}
	case typ.IsSubtype(TupleType):
		typ.Hash = func(t *Thread, self Value) int64 { return t.HashItems(self.tuple()) }
	default:
		typ.Hash = identityHash
	}
}

func (c *UserClass) fillSize() {
	typ := c.typ
	typ.Len, typ.Truth = nil, nil
	if m := c.defined("__len__"); m != nil {
		typ.Len = func(self Value) int {
			length := ToInt(c.thread().callMember(m, self))
			if length < 0 {
				panic(Raise(ValueError, "__len__() should return >= 0"))
			}
			return length
		}
	}
	if m := c.defined("__bool__"); m != nil {
		typ.Truth = func(self Value) bool {
			truth := c.thread().callMember(m, self)
			if truth.Kind() != KindBool {
				panic(Raise(TypeError, "__bool__ should return bool, returned %s", truth.TypeName()))
			}
			return truth == True
		}
	}
}

func (c *UserClass) fillItems() {
	typ := c.typ
	typ.GetItem, typ.SetItem, typ.DelItem, typ.Contains = nil, nil, nil, nil
	if m := c.defined("__getitem__"); m != nil {
		typ.GetItem = func(t *Thread, self, key Value) Value { return t.callMember(m, self, key) }
	}
	if m := c.defined("__setitem__"); m != nil {
		typ.SetItem = func(t *Thread, self, key, v Value) { t.callMember(m, self, key, v) }
	}
	if m := c.defined("__delitem__"); m != nil {
		typ.DelItem = func(t *Thread, self, key Value) { t.callMember(m, self, key) }
	}
	if m := c.defined("__contains__"); m != nil {
		typ.Contains = func(t *Thread, self, item Value) bool { return t.callMember(m, self, item).Truth() }
	}
}

func (c *UserClass) fillIteration() {
	typ := c.typ
	typ.Iter, typ.Reversed = nil, nil
	typ.iterator = c.defined("__next__") != nil
	switch {
	case c.defined("__iter__") != nil:
		typ.Iter = func(t *Thread, self Value) Next { return t.nextOf(t.ownIterator(self)) }
	case typ.GetItem != nil:
		typ.Iter = func(t *Thread, self Value) Next { return t.byIndex(self, 0, 1) }
	}
	if typ.GetItem != nil && typ.Len != nil {
		typ.Reversed = func(t *Thread, self Value) Next { return t.byIndex(self, t.Len(self)-1, -1) }
	}
	if c.defined("__reversed__") != nil {
		typ.Reversed = func(t *Thread, self Value) Next { return t.Iter(t.special(self, "__reversed__")) }
	}
}

// ownIterator gives what an instance's __iter__ gives, or the zero Value if it has none.
func (t *Thread) ownIterator(v Value) Value {
	if v.Type().User == nil {
		return Value{}
	}
	iterator := t.special(v, "__iter__")
	if !iterator.IsAbsent() && !isIterator(iterator) {
		panic(Raise(TypeError, "iter() returned non-iterator of type '%s'", iterator.TypeName()).
			Fixf("in __iter__, return iter(...)"))
	}
	return iterator
}

// nextOf goes through an iterator, which may be an instance with a __next__.
func (t *Thread) nextOf(iterator Value) Next {
	if iterator.Type().User == nil {
		return t.Iter(iterator)
	}
	return func() (item Value, more bool) {
		ended := t.catching(StopIteration, func() { item = t.special(iterator, "__next__") })
		return item, !ended
	}
}

// byIndex goes through an instance that has only a __getitem__, until that raises IndexError.
func (t *Thread) byIndex(self Value, index, step int) Next {
	return func() (item Value, more bool) {
		if index < 0 {
			return Value{}, false
		}
		ended := t.catching(IndexError, func() { item = t.GetItem(self, Int(int64(index))) })
		index += step
		return item, !ended
	}
}

// special calls a value's method of a name such as __abs__. It gives the zero Value if there is none.
func (t *Thread) special(v Value, name string, args ...Value) Value {
	if call := v.Type().Special; call != nil {
		return call(t, v, name, args...)
	}
	return Value{}
}
