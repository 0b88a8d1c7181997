package eval

import "strings"

// The module enum, and the bases that it offers.
var (
	EnumLibrary = &Library{Name: "enum"}

	EnumType    = &Type{Name: "Enum", Module: "enum"}
	intEnumType = &Type{Name: "IntEnum", Module: "enum"}
	strEnumType = &Type{Name: "StrEnum", Module: "enum"}
	flagType    = &Type{Name: "Flag", Module: "enum", Base: EnumType}

	// enumMetaType is the type of an enum itself, which can be iterated as a class cannot.
	enumMetaType = &Type{Name: "EnumType", Module: "enum", Base: typeType}
	autoClass    = &Class[struct{}]{Type{Name: "auto", Module: "enum"}}
)

func init() {
	EnumLibrary.Types = []*Type{EnumType, intEnumType, strEnumType, flagType, &autoClass.Type}
	EnumLibrary.Functions = []*Builtin{Define("unique", "enumeration", enumUnique)}
	EnumLibrary.Refused = map[string]string{"IntFlag": "use Flag, or plain ints"}
	autoClass.New = Define("auto", "", func(*Thread, []Value) Value { return autoClass.Make(struct{}{}) })

	intEnumType.mro = []*Type{intEnumType, IntType, EnumType, objectType}
	strEnumType.mro = []*Type{strEnumType, StrType, EnumType, objectType}
	for _, base := range []*Type{EnumType, intEnumType, strEnumType, flagType} {
		base.New = Define(base.Name, "value, names, *, start=", func(t *Thread, args []Value) Value {
			return t.enumFromNames(base, ToStr(args[0]), args[1], args[2])
		})
	}
	EnumType.supplied = []*Builtin{
		Define("__repr__", "", enumRepr),
		Define("__str__", "", enumStr),
		Define("__format__", "spec", enumFormat),
		Define("__hash__", "", func(t *Thread, args []Value) Value { return Int(t.Hash(args[0].enumMember().name)) }),
	}
	intEnumType.supplied = []*Builtin{
		Define("__str__", "", func(t *Thread, args []Value) Value { return Str(t.Str(args[0].Plain())) }),
		Define("__format__", "spec", mixinFormat),
	}
	strEnumType.supplied = intEnumType.supplied
	flagType.supplied = flagMethods()

	members := func(self Value) Value { return Tuple(self.AsType().EnumMembers()...) }
	enumMetaType.Len = func(self Value) int { return len(self.AsType().EnumMembers()) }
	enumMetaType.Iter = func(t *Thread, self Value) Next { return t.Iter(members(self)) }
	enumMetaType.Reversed = func(t *Thread, self Value) Next { return t.reversed(members(self)) }
	enumMetaType.Contains = enumContains
	enumMetaType.GetItem = func(t *Thread, self, name Value) Value {
		return t.GetItem(self.AsType().User.enum.byName.Value(), name)
	}
	enumMetaType.SetAttr = setClassAttr
}

func enumRepr(t *Thread, args []Value) Value {
	m := args[0].enumMember()
	if m.name.IsNone() {
		return Str("<" + m.typ.Name + ": " + t.Repr(m.value) + ">")
	}
	return Str("<" + m.typ.Name + "." + m.name.Str() + ": " + t.Repr(m.value) + ">")
}

func enumStr(t *Thread, args []Value) Value {
	m := args[0].enumMember()
	if m.name.IsNone() {
		return Str(m.typ.Name + "(" + t.Repr(m.value) + ")")
	}
	return Str(m.typ.Name + "." + m.name.Str())
}

func enumFormat(t *Thread, args []Value) Value {
	return Str(t.Format(Str(t.Str(args[0])), ToStr(args[1])))
}

func mixinFormat(t *Thread, args []Value) Value {
	self, spec := args[0], ToStr(args[1])
	if spec == "" {
		return Str(t.Str(self))
	}
	return Str(t.Format(self.Plain(), spec))
}

func enumContains(t *Thread, self, item Value) bool {
	m := item.enumMember()
	if m == nil {
		panic(Raise(TypeError, "unsupported operand type(s) for 'in': '%s' and 'EnumType'", item.TypeName()))
	}
	return m.typ == self.AsType() && m.name.Kind() == KindStr && m.typ.User.enum.names[m.name.Str()]
}

func enumUnique(_ *Thread, args []Value) Value {
	c := mustBeUserClass(args[0], "unique")
	if c.enum == nil {
		panic(Raise(AttributeError, "type object '%s' has no attribute '__members__'", c.typ.Name))
	}
	for name, member := range c.enum.byName.All() {
		if own := member.enumMember().name; own.Str() != name.Str() {
			panic(Raise(ValueError, "duplicate values found in <enum '%s'>: %s -> %s", c.typ.Name, name.Str(), own.Str()))
		}
	}
	return args[0]
}

// enumFromNames is Enum("Colour", names). names is a str of words, or a dict, or has names or pairs as its items.
func (t *Thread) enumFromNames(base *Type, name string, names, start Value) Value {
	switch names.Kind() {
	case KindStr:
		names = t.Call(t.GetAttr(Str(strings.ReplaceAll(names.Str(), ",", " ")), "split"))
	case KindDict:
		names = t.Call(t.GetAttr(names, "items"))
	}
	b := &classBody{name: name, qualifiedName: name, bases: []*Type{base}, enum: &enumBody{}}
	for i, item := range t.Collect(names) {
		value := autoClass.Make(struct{}{})
		switch {
		case item.Kind() != KindStr:
			item, value = t.GetItem(item, Int(0)), t.GetItem(item, Int(1))
		case i == 0 && start.Given() && base != strEnumType:
			value = start
		}
		b.set(ToStr(item), b.noteEnumMember(t, ToStr(item), value))
	}
	return t.makeClass(b).typ.Value()
}
