package eval

import (
	"slices"
	"strings"
)

// deepCopier is one call of copy.deepcopy. It is the memo that a __deepcopy__ is given.
type deepCopier struct {
	t      *Thread
	copies map[Value]Value
}

var memoClass = &Class[*deepCopier]{Type{Name: "dict"}}

// DeepCopy is Python's copy.deepcopy(v). A value that is met twice is copied once.
func (t *Thread) DeepCopy(v Value) Value { return t.DeepCopyWith(v, None) }

// DeepCopyWith is copy.deepcopy(v, memo). The memo is None, absent, or one that a __deepcopy__ was given.
func (t *Thread) DeepCopyWith(v, memo Value) Value {
	if d := memoClass.Of(memo); d != nil {
		return (*d).copy(v)
	}
	if memo.Given() {
		panic(Refuse("deepcopy cannot be given a memo in rules").Fixf("give it one argument"))
	}
	d := &deepCopier{t, map[Value]Value{}}
	return d.copy(v)
}

func (d *deepCopier) copy(v Value) Value {
	if v.Kind() <= KindStr { // None, a number or a str, which holds no other value
		return v
	}
	copied, found := d.copies[v]
	if !found {
		d.t.Nested(func() { copied = d.copyAnew(v) })
		d.copies[v] = copied
	}
	return copied
}

// copyAnew notes the copy of a list or an instance before it fills that, since what it holds may lead back to it.
func (d *deepCopier) copyAnew(v Value) Value {
	t := d.t
	if v.Kind() == KindList {
		copied := List(t.Collect(v)...)
		d.copies[v] = copied
		for i, item := range copied.Items() {
			copied.Items()[i] = d.copy(item)
		}
		return copied
	}
	if v.Type().User == nil {
		return t.Copy(v, d.copy)
	}
	if copied := t.special(v, "__deepcopy__", memoClass.Make(d)); !copied.IsAbsent() {
		return copied
	}
	if v.Kind() != KindObject || v.enumMember() != nil {
		return t.Copy(v, d.copy)
	}
	copied := t.blankCopy(v)
	d.copies[v] = copied
	copyAttributes(copied, v, d.copy)
	return copied
}

// ShallowCopy is Python's copy.copy(v).
func (t *Thread) ShallowCopy(v Value) Value {
	if v.Type().User != nil {
		if copied := t.special(v, "__copy__"); !copied.IsAbsent() {
			return copied
		}
	}
	return t.Copy(v, func(item Value) Value { return item })
}

// Copy makes a value like v that holds what item gives for each value within v.
func (t *Thread) Copy(v Value, item func(Value) Value) Value {
	switch v.Kind() {
	case KindTuple, KindList:
		items, changed := t.mapItems(v, item)
		if v.Type() == TupleType && !changed {
			return v
		}
		if v.isSubtypedTuple() {
			return TupleOfType(v.Type(), items)
		}
		return t.sequenceLike(v, items)
	case KindSet, KindFrozenSet:
		return t.copySet(v, item)
	case KindDict:
		return t.copyDict(v.Dict(), item).Value()
	}
	if copier := v.Type().Copy; copier != nil {
		return copier(t, v, item)
	}
	return v
}

// mapItems gives what item makes of each of a container's, and reports whether any of them is new.
func (t *Thread) mapItems(container Value, item func(Value) Value) (items []Value, changed bool) {
	items = t.Collect(container)
	for i, original := range items {
		items[i] = item(original)
		changed = changed || items[i] != original
	}
	return items, changed
}

func (t *Thread) copySet(v Value, item func(Value) Value) Value {
	members, changed := t.mapItems(v, item)
	switch {
	case v.Kind() == KindFrozenSet && changed:
		return t.NewSet(Tuple(members...)).Frozen()
	case v.Kind() == KindFrozenSet:
		return v
	case changed:
		return t.NewSet(Tuple(members...)).Value()
	}
	return t.NewSet(v).Value()
}

func (t *Thread) copyDict(original *Dict, item func(Value) Value) *Dict {
	d := original.Copy(t)
	keysChanged := false
	for i, e := range d.entries {
		if !e.key.IsAbsent() {
			d.entries[i].key, d.entries[i].value = item(e.key), item(e.value)
			keysChanged = keysChanged || d.entries[i].key != e.key
		}
	}
	if keysChanged { // so their hashes may have too
		entries := Dict{entries: d.entries}
		d.Clear()
		d.Update(t, entries.Value())
	}
	return d
}

// copyInstance is the Copy of a user class.
func copyInstance(t *Thread, self Value, item func(Value) Value) Value {
	if self.enumMember() != nil {
		return self
	}
	copied := t.blankCopy(self)
	copyAttributes(copied, self, item)
	return copied
}

// pickleSpecials are the methods through which CPython would copy an instance in some other way.
var pickleSpecials = strings.Fields("__new__ __reduce__ __reduce_ex__ __getstate__ __setstate__ __getattr__")

// blankCopy makes an instance of the same class, with no attributes yet.
func (t *Thread) blankCopy(original Value) Value {
	c := original.Type().User
	isDefined := func(name string) bool { return c.defined(name) != nil }
	if c.typ.Base != nil || slices.ContainsFunc(pickleSpecials, isDefined) {
		panic(Refuse("a %s cannot be copied in rules", c.typ.Name).Fixf("give its class a method that makes the copy"))
	}
	return c.newObject().value()
}

func copyAttributes(to, from Value, item func(Value) Value) {
	slots := slices.Clone(from.object().slots)
	to.object().slots = slots
	for i, v := range slots {
		slots[i] = item(v)
	}
}

// uncopyable is the Copy of a type that CPython cannot copy.
func uncopyable(_ *Thread, self Value, _ func(Value) Value) Value {
	panic(Raise(TypeError, "cannot pickle '%s' object", self.TypeName()))
}

func init() {
	generatorType.Copy = uncopyable
	moduleClass.Copy = uncopyable
	memoClass.MakePlaceholder(func(Value) *Exception {
		return Refuse("the memo of __deepcopy__ can only be passed on in rules").Fixf("give it to copy.deepcopy")
	})
}
