package eval

import "github.com/grundy-dev/grundy/internal/python/syntax"

// Subscripts and attributes. Each closure does the usual case itself, and leaves the rest to Thread.

// bounds compiles the three parts of a slice.
func (c *compiler) bounds(n *syntax.Slice) func(*frame) slice {
	lower := c.optional(n.Lower, None)
	upper := c.optional(n.Upper, None)
	step := c.optional(n.Step, None)
	return func(f *frame) slice { return slice{lower(f), upper(f), step(f)} }
}

func (c *compiler) subscript(n *syntax.Subscript) expr {
	container := c.operand(n.Value)
	at := c.site(n)
	if s, ok := n.Slice.(*syntax.Slice); ok {
		return c.slicing(container, s, at)
	}
	key := c.operand(n.Slice)
	return func(f *frame) Value {
		object, index := container.get(f), key.get(f)
		if index.IsInt() && object.isSequence() {
			// As an unsigned number a negative index is huge, so it too goes the general way.
			if items := object.Items(); uint64(index.n) < uint64(len(items)) {
				return items[index.n]
			}
		}
		f.at = at
		return f.t.GetItem(object, index)
	}
}

// slicing compiles container[lower:upper:step].
func (c *compiler) slicing(container operand, n *syntax.Slice, at site) expr {
	if n.Step != nil {
		bounds := c.bounds(n)
		return func(f *frame) Value {
			object, taken := container.get(f), bounds(f)
			f.at = at
			return f.t.getSlice(object, taken)
		}
	}
	var lower, upper operand
	if n.Lower != nil {
		lower = c.operand(n.Lower)
	}
	if n.Upper != nil {
		upper = c.operand(n.Upper)
	}
	return func(f *frame) Value {
		object, from, to := container.get(f), None, None
		if lower.value != nil {
			from = lower.get(f)
		}
		if upper.value != nil {
			to = upper.get(f)
		}
		f.at = at
		return f.t.getRun(object, from, to)
	}
}

// attributeCache is what one place in the code has learnt of an attribute, from the type that it met last.
// A closure may keep that, since a module is for one goroutine at a time.
type attributeCache struct {
	name      string
	typ       *Type
	attribute *attribute // if typ is a user class
	method    *Builtin   // if it is not, and has such a method
	field     int        // the index in a named tuple, or -1

	module, member Value // the module that was met last, and its member
}

func (cache *attributeCache) learn(typ *Type) {
	cache.typ, cache.attribute, cache.method, cache.field = typ, nil, nil, -1
	for i, name := range typ.AttrNames {
		if name == cache.name && typ.IsNamedTuple() {
			cache.field = i
		}
	}
	switch {
	case typ.User != nil:
		cache.attribute = typ.User.attribute(cache.name)
	case cache.field < 0: // a named tuple's field hides the method
		cache.method = typ.method(cache.name)
	}
}

// get is GetAttr.
func (cache *attributeCache) get(t *Thread, v Value) Value {
	if typ := v.Type(); typ != cache.typ {
		cache.learn(typ)
	}
	a := cache.attribute
	switch {
	case cache.field >= 0 && (a == nil || a.Kind == NoMember):
		return v.tuple()[cache.field]
	case a != nil:
		if v.Kind() == KindObject && a.Kind != PropertyMember {
			if held := v.object().get(a); !held.IsAbsent() {
				return held
			}
		}
		if found := t.instanceAttr(v, cache.typ.User, a); !found.IsAbsent() {
			return found
		}
		panic(noAttribute(v, cache.name))
	case v == cache.module:
		return cache.member
	}
	found := t.GetAttr(v, cache.name)
	if v.AsLibrary() != nil {
		cache.module, cache.member = v, found
	}
	return found
}

// set is SetAttr.
func (cache *attributeCache) set(t *Thread, owner, v Value) {
	typ := owner.Type()
	if typ != cache.typ {
		cache.learn(typ)
	}
	if typ.User == nil {
		t.SetAttr(owner, cache.name, v)
		return
	}
	t.setInstanceAttr(owner, typ.User, cache.attribute, v)
}

func (c *compiler) attribute(n *syntax.Attribute) expr {
	owner := c.operand(n.Value)
	at := c.site(n)
	cache := &attributeCache{name: n.Attr}
	return func(f *frame) Value {
		object := owner.get(f)
		f.at = at
		return cache.get(f.t, object)
	}
}
