package eval

import "slices"

// What a host needs to take instances apart and put them together again.

// QualifiedName is the __qualname__ of a type, by which the same class of another run of a program can be found.
func (typ *Type) QualifiedName() string {
	if typ.User != nil {
		return typ.User.qualifiedName
	}
	return typ.Name
}

// IsNamedTuple reports whether the instances are named tuples, which are of KindTuple.
func (typ *Type) IsNamedTuple() bool { return typ != TupleType && typ.IsSubtype(TupleType) }

// OverridesOperators reports whether a user class has its own method for an operator, a comparison or hash.
// A named tuple that has must not be taken for a plain tuple.
func (typ *Type) OverridesOperators() bool { return typ.User != nil && typ.User.overrides }

// IsFrozenRecord reports whether the instances are frozen dataclasses that are equal just when all their fields are.
func (typ *Type) IsFrozenRecord() bool {
	c := typ.User
	if c == nil || c.dataclass == nil || !c.dataclass.Frozen || typ.Base != nil || c.enum != nil {
		return false
	}
	for _, name := range [...]string{"__eq__", "__hash__", "__setattr__"} {
		m := c.attribute(name)
		if m.Kind != GeneratedMember || m.Owner.User == nil || m.Owner.User.dataclass != c.dataclass {
			return false
		}
	}
	for i, a := range c.fieldAttributes(c.dataclass) {
		if !c.dataclass.Fields[i].Compare || a.Kind == PropertyMember {
			return false
		}
	}
	return c.defined("__ne__") == nil
}

// FieldNames gives the fields of a named tuple or a dataclass, in order. The slice must not be changed.
func (typ *Type) FieldNames() []string {
	if typ.User != nil && typ.User.dataclass != nil {
		return typ.User.dataclass.names
	}
	return typ.AttrNames
}

// AppendFields appends the value of each field of a named tuple or a dataclass. That of one with none is absent.
func (v Value) AppendFields(values []Value) []Value {
	if v.Kind() == KindTuple {
		return append(values, v.tuple()...)
	}
	o := v.object()
	c := o.typ.User
	for _, a := range c.fieldAttributes(c.dataclass) {
		field := o.get(a)
		if field.IsAbsent() && a.Kind == DataMember { // the default of a field that __init__ leaves out
			field = a.Value
		}
		values = append(values, field)
	}
	return values
}

// HasOnlyFields reports whether an instance of a dataclass has no attribute that MakeRecord would lose. The value of a
// cached_property does not count, since it would be worked out again.
func (v Value) HasOnlyFields() bool {
	if v.Kind() == KindTuple {
		return true
	}
	o := v.object()
	c := o.typ.User
	if len(c.slotNames) == len(c.fieldAttributes(c.dataclass)) && slices.Equal(c.slotNames, c.dataclass.names) {
		return true
	}
	for slot, held := range o.slots {
		name := c.slotNames[slot]
		isExtra := !held.IsAbsent() && !slices.Contains(c.dataclass.names, name)
		if isExtra && c.attribute(name).Kind != CachedPropertyMember {
			return false
		}
	}
	return true
}

// MakeRecord makes a named tuple or a dataclass with a value for each field, and runs no code. It copies fields.
func (typ *Type) MakeRecord(fields []Value) Value {
	if typ.IsNamedTuple() {
		return TupleOfType(typ, fields)
	}
	c := typ.User
	attributes := c.fieldAttributes(c.dataclass)
	o := c.newObject()
	for i, a := range attributes {
		o.put(a, fields[i])
	}
	return o.value()
}

// Attributes gives those that an instance of a user class itself holds, in an order that is fixed for its class.
func (v Value) Attributes() (names []string, values []Value) {
	if v.Kind() != KindObject || v.objectType().User == nil {
		return nil, nil
	}
	o := v.object()
	for slot, held := range o.slots {
		if !held.IsAbsent() {
			names = append(names, o.typ.User.slotNames[slot])
			values = append(values, held)
		}
	}
	return names, values
}

// Dataclass gives what the decorator dataclass made of the class or of its nearest base that has it, or nil.
func (c *UserClass) Dataclass() *Dataclass { return c.dataclass }

// EnumMembers gives those of an enum in order, without aliases, and nil for any other type.
// The slice must not be changed.
func (typ *Type) EnumMembers() []Value {
	if typ.User == nil || typ.User.enum == nil {
		return nil
	}
	return typ.User.enum.members
}

// EnumValues is EnumMembers, but for a Flag of a few members it has all their unions. The index of each then has a bit
// for each member that is in it, the lowest for the first.
func (typ *Type) EnumValues() []Value {
	if typ.NumbersFlags() {
		return typ.User.enum.unions
	}
	return typ.EnumMembers()
}

// NumbersFlags reports whether a type is a Flag whose EnumValues are all its unions.
func (typ *Type) NumbersFlags() bool { return typ.EnumMembers() != nil && typ.User.enum.unions != nil }

// EnumIndex gives a member's index in EnumValues. It reports false for any value that is not there.
func (v Value) EnumIndex() (int, bool) {
	m := v.enumMember()
	if m == nil || m.index < 0 {
		return 0, false
	}
	return m.index, true
}

// Plain gives the int or the str that a member of an IntEnum or a StrEnum also is, and any other value as it is.
func (v Value) Plain() Value {
	if m := v.enumMember(); m != nil && m.typ.User.enum.mixin != nil {
		return m.value
	}
	return v
}
