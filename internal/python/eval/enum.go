package eval

import (
	"math/bits"
	"slices"
	"strings"
)

// enumeration is what a class that derives from Enum has besides.
type enumeration struct {
	members []Value         // in order, without aliases
	unions  []Value         // of a small Flag, all its values: see Type.EnumValues
	byName  Dict            // with aliases
	names   map[string]bool // the keys of byName
	byValue Dict            // for those values that can be hashed
	mixin   *Type           // IntType or StrType, if the members are also of that type
}

// enumMember is an instance of an enum.
type enumMember struct {
	object
	name, value Value
	index       int // in Type.EnumValues, or -1
}

func (v Value) enumMember() *enumMember {
	if v.Kind() != KindObject || v.objectType().User == nil || v.objectType().User.enum == nil {
		return nil
	}
	return (*enumMember)(v.p)
}

// enumBody is the members that the body of an enum has listed so far.
type enumBody struct {
	names  []string
	values []Value
}

func (typ *Type) isEnum() bool { return typ.IsSubtype(EnumType) }

// isSunder reports whether a name is like _missing_, which enums keep for themselves.
func isSunder(name string) bool {
	return len(name) > len("__") && name[0] == '_' && name[1] != '_' && strings.HasSuffix(name, "_") &&
		!strings.HasSuffix(name, "__")
}

// noteEnumMember is told of each assignment in the body of an enum. It gives the value that the name is to have.
func (b *classBody) noteEnumMember(t *Thread, name string, v Value) Value {
	isPrivate := strings.HasPrefix(name, "_"+b.name+"__")
	switch {
	case name == "_missing_" || name == "_generate_next_value_":
		return v
	case isSunder(name) || name == "__new__" || v.Kind() == KindType || name == "mro":
		panic(Refuse("an enum cannot define %s in rules", name).Fixf("list its members as NAME = value"))
	case slices.Contains(b.enum.names, name):
		panic(Raise(TypeError, "'%s' is already defined in this enum", name))
	case isSpecial(name) || isPrivate || memberOf(nil, v).Kind != DataMember:
		return v
	case b.has(name):
		panic(Raise(TypeError, "'%s' is already defined in this enum", name))
	case v.Kind() == KindTuple && slices.ContainsFunc(v.tuple(), isAuto):
		panic(Refuse("auto() cannot stand within a tuple in rules").Fixf("write the number"))
	case isAuto(v):
		v = b.nextValue(t, name)
	}
	b.enum.names = append(b.enum.names, name)
	b.enum.values = append(b.enum.values, v)
	return v
}

func isAuto(v Value) bool { return autoClass.Of(v) != nil }

// nextValue gives the value that auto() stands for.
func (b *classBody) nextValue(t *Thread, name string) Value {
	const generatorName = "_generate_next_value_"
	earlier := b.enum.values
	enumBase := b.bases[len(b.bases)-1]
	generator := memberOf(nil, b.values[generatorName]).Function.Or(lookupIn(enumBase.order(), generatorName).Function)
	switch {
	case !generator.IsAbsent():
		return t.Call(generator, Str(name), Int(1), Int(int64(len(earlier))), List(slices.Clone(earlier)...))
	case enumBase.IsSubtype(strEnumType):
		return t.Call(t.GetAttr(Str(name), "lower"))
	case len(earlier) == 0:
		return Int(1)
	case !allInts(earlier):
		panic(Refuse("auto() can follow only ints in rules").Fixf("write the value"))
	}
	greatest := t.best(Gt, Tuple(earlier...), None)
	if enumBase.IsSubtype(flagType) {
		return t.Binary(LShift, Int(1), Int(int64(bits.Len64(uint64(greatest.n)))))
	}
	return t.Binary(Add, greatest, Int(1))
}

// makeMembers replaces the values that the body of an enum listed by instances.
func (t *Thread) makeMembers(c *UserClass, body *enumBody) {
	e := &enumeration{names: map[string]bool{}}
	for _, base := range c.typ.mro[1:] {
		if base == IntType || base == StrType {
			e.mixin = base
		}
		if base.User != nil && base.User.enum != nil && len(base.User.enum.names) > 0 {
			panic(Raise(TypeError, "<enum '%s'> cannot extend <enum '%s'>", c.typ.Name, base.Name))
		}
	}
	if c.typ.Base != nil || c.dataclass != nil || c.construct.isDefined() || e.mixin != nil && c.isFlag() {
		panic(Refuse("the bases of the enum %s cannot be combined in rules", c.typ.Name).
			Fixf("derive it from one of Enum, IntEnum, StrEnum and Flag"))
	}
	c.enum = e
	c.typ.meta = enumMetaType
	c.fillSlots()
	for _, name := range body.names {
		c.set(name, Value{})
	}
	for i, name := range body.names {
		member := t.addMember(c, name, body.values[i])
		e.names[name] = true
		e.byName.Set(t, Str(name), member)
		c.set(name, member)
	}
	if c.isFlag() {
		c.numberFlags(t)
	}
}

// addMember makes the member of a name, or gives the earlier one of which it is an alias.
func (t *Thread) addMember(c *UserClass, name string, given Value) Value {
	e := c.enum
	value := given.Plain()
	if e.mixin != nil && value.Type() != e.mixin || c.isFlag() && (!value.IsInt() || value.n < 0) {
		panic(Refuse("the value of %s.%s does not suit its enum in rules", c.typ.Name, name).
			Fixf("give an IntEnum ints, a StrEnum strs, and a Flag ints from 0 to 2**63 - 1"))
	}
	member := c.newMember(Str(name), value)
	if c.initialise.isDefined() {
		args := []Value{given}
		if given.Kind() == KindTuple {
			args = given.tuple()
		}
		t.callMember(&c.initialise.Member, member.object.value(), args...)
	}
	if earlier := e.withValue(t, value); !earlier.IsAbsent() {
		return earlier
	}
	if !c.isFlag() || bits.OnesCount64(uint64(value.n)) == 1 {
		member.index = len(e.members)
		e.members = append(e.members, member.object.value())
	}
	t.catching(TypeError, func() { e.byValue.Set(t, value, member.object.value()) })
	return member.object.value()
}

func (c *UserClass) newMember(name, value Value) *enumMember {
	m := &enumMember{object: object{typ: c.typ}, name: name, value: value, index: -1}
	for i, attribute := range [...]string{"name", "value"} {
		held := [...]Value{name, value}[i]
		m.put(c.attribute("_"+attribute+"_"), held)
		if a := c.attribute(attribute); a.Kind == NoMember || a.Value.Type() == c.typ {
			m.put(a, held)
		}
	}
	return m
}

// withValue gives the member that has a value, or the zero Value.
func (e *enumeration) withValue(t *Thread, value Value) (member Value) {
	if value.Kind() <= KindStr && e.byValue.Len() >= len(e.members) {
		member, _ = e.byValue.Get(t, value)
		return member
	}
	for _, member := range e.byName.All() {
		if t.Equal(member.enumMember().value, value) {
			return member
		}
	}
	return Value{}
}

// callEnum is Colour(1), which finds a member, or Enum("Colour", "RED GREEN"), which makes an enum.
func (t *Thread) callEnum(typ *Type, args []Value, names []string) Value {
	if len(args) != 1 || len(names) == 1 && names[0] != "value" {
		panic(Raise(TypeError, "%s() takes one value", typ.Name))
	}
	c, value := typ.User, args[0]
	if value.Type() == typ {
		return value
	}
	if member := c.enum.withValue(t, value); !member.IsAbsent() {
		return member
	}
	if m := c.defined("_missing_"); m != nil {
		member := t.Call(t.bindMember(m, Value{}, typ), value)
		if member.Type() == typ {
			return member
		}
		if !member.IsNone() {
			panic(Raise(TypeError, "error in %s._missing_: it returned neither None nor a member", typ.Name))
		}
	} else if c.isFlag() && value.IsInteger() {
		return c.flagOf(t, value)
	}
	panic(Raise(ValueError, "%s is not a valid %s", t.Repr(value), c.qualifiedName))
}

// fillFromMixin makes the members of an IntEnum or a StrEnum do what their values do, where the class has no say.
func (c *UserClass) fillFromMixin() {
	typ := c.typ
	if c.Lookup("__hash__").Owner == EnumType {
		typ.Hash = func(t *Thread, self Value) int64 { return t.Hash(self.Plain()) }
	}
	if typ.Truth == nil && typ.Len == nil {
		typ.Truth = func(self Value) bool { return self.Plain().Truth() }
	}
	if c.enum.mixin != StrType {
		return
	}
	if typ.Len == nil {
		typ.Len = func(self Value) int { return c.thread().Len(self.Plain()) }
	}
	if c.defined("__iter__") == nil {
		typ.Iter = func(t *Thread, self Value) Next { return t.Iter(self.Plain()) }
	}
	if typ.GetItem == nil {
		typ.GetItem = func(t *Thread, self, key Value) Value { return t.GetItem(self.Plain(), key) }
		typ.Reversed = func(t *Thread, self Value) Next { return t.reversed(self.Plain()) }
	}
	if typ.Contains == nil {
		typ.Contains = func(t *Thread, self, item Value) bool { return t.Contains(self.Plain(), item) }
	}
}
