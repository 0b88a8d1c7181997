package shape

import (
	"slices"

	"github.com/grundy-dev/grundy/internal/python/eval"
)

// Thaw gives a value as the rules take it: each Object within is a record, an enum member or a dict again. The dicts
// are new, so the rules may change them. A value with no Object in it is given back as it is.
func (c *Classes) Thaw(t *eval.Thread, v eval.Value) eval.Value {
	if isShallowData(v, usualDepth) {
		return v
	}
	return c.thawWithin(t, v)
}

func (c *Classes) thawWithin(t *eval.Thread, v eval.Value) eval.Value {
	return mapWithin(t, v, func(item eval.Value) eval.Value {
		if object := ObjectOf(item); object != nil {
			return c.thawObject(t, object)
		}
		return eval.Value{}
	})
}

// usualDepth is how deeply most positions nest, at the most.
const usualDepth = 4

// isShallowData reports whether a value is made of numbers, strings, tuples and frozensets, down to some depth.
// Unlike mapWithin it allocates nothing.
func isShallowData(v eval.Value, depth int) bool {
	switch kind := v.Kind(); {
	case kind <= eval.KindStr:
		return true
	case depth == 0:
		return false
	case kind == eval.KindTuple:
		for _, item := range v.Items() {
			if !item.IsInt() && !isShallowData(item, depth-1) {
				return false
			}
		}
		return true
	case kind == eval.KindFrozenSet:
		for member := range v.Set().All() {
			if !member.IsInt() && !isShallowData(member, depth-1) {
				return false
			}
		}
		return true
	}
	return false
}

// Detach freezes each record and enum member within a value, so that any copy of the rules can thaw it. Unlike Freeze
// it leaves the lists, sets and dicts around them as they are, and also whatever cannot be frozen.
func (c *Classes) Detach(t *eval.Thread, v eval.Value) eval.Value {
	return mapWithin(t, v, func(item eval.Value) (frozen eval.Value) {
		if c.Of(item.Type()) != nil {
			frozen, _ = c.Freeze(t, item)
		}
		return frozen
	})
}

func (c *Classes) thawObject(t *eval.Thread, object *Object) eval.Value {
	class := object.Class
	plain := c.Thaw(t, object.Plain)
	if class.Kind == Dict {
		d := class.NewDict()
		for _, pair := range plain.Items() {
			d.Set(t, pair.Items()[0], pair.Items()[1])
		}
		return d.Value()
	}
	typ := c.Named(class.Name)
	if typ == nil || !slices.Equal(c.Of(typ).Parts, class.Parts) {
		panic(eval.Refuse("the position holds a %s, which this file does not define in the same way", class.Name).
			Fixf("define it once, at the top level"))
	}
	if class.Kind == Enum {
		return typ.EnumValues()[plain.Int()]
	}
	return typ.MakeRecord(plain.Items())
}

// WithoutRecords gives a frozen value with the plain tuple of its fields in place of each record.
func WithoutRecords(t *eval.Thread, v eval.Value) eval.Value {
	return mapWithin(t, v, func(item eval.Value) eval.Value {
		if object := ObjectOf(item); object != nil && object.Class.Kind == Record {
			return WithoutRecords(t, object.Plain)
		}
		return eval.Value{}
	})
}

// mapWithin replaces some of the values within tuples, lists, sets and dicts. Where replace gives the absent value,
// mapWithin looks further in. A container is copied only if something in it is replaced.
func mapWithin(t *eval.Thread, v eval.Value, replace func(eval.Value) eval.Value) eval.Value {
	if v.Kind() <= eval.KindStr { // None, a number or a string
		return v
	}
	if replaced := replace(v); !replaced.IsAbsent() {
		return replaced
	}
	var items []eval.Value
	switch v.Kind() {
	case eval.KindTuple, eval.KindList:
		items = v.Items()
	case eval.KindSet, eval.KindFrozenSet:
		if holdsOnlyScalars(v.Set()) {
			return v
		}
		items = t.Collect(v)
	case eval.KindDict:
		for key, value := range v.Dict().All() {
			items = append(items, key, value)
		}
	}
	var mapped []eval.Value // nil until an item differs
	for i, item := range items {
		if item.Kind() <= eval.KindStr {
			continue
		}
		item = mapNested(t, item, replace)
		if item == items[i] {
			continue
		}
		if mapped == nil {
			mapped = slices.Clone(items)
		}
		mapped[i] = item
	}
	if mapped == nil {
		return v
	}
	return containerLike(t, v, mapped)
}

// mapNested is a function of its own, so that its closure does not make mapWithin allocate for each item.
func mapNested(t *eval.Thread, v eval.Value, replace func(eval.Value) eval.Value) eval.Value {
	t.Nested(func() { v = mapWithin(t, v, replace) })
	return v
}

func holdsOnlyScalars(set *eval.Set) bool {
	for member := range set.All() {
		if member.Kind() > eval.KindStr {
			return false
		}
	}
	return true
}

// containerLike makes one of the same type as a model. The items of a dict are its keys and values by turns.
func containerLike(t *eval.Thread, model eval.Value, items []eval.Value) eval.Value {
	switch model.Kind() {
	case eval.KindList:
		return eval.List(items...)
	case eval.KindSet:
		return t.NewSet(eval.Tuple(items...)).Value()
	case eval.KindFrozenSet:
		return t.NewSet(eval.Tuple(items...)).Frozen()
	case eval.KindDict:
		d := &eval.Dict{Subtype: model.Dict().Subtype, Extra: model.Dict().Extra}
		for pair := range slices.Chunk(items, 2) {
			d.Set(t, pair[0], pair[1])
		}
		return d.Value()
	}
	if model.Type() != eval.TupleType {
		return eval.TupleOfType(model.Type(), items)
	}
	return eval.Tuple(items...)
}
