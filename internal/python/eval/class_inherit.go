package eval

import "slices"

// order gives a type and its bases in the order of lookup.
func (typ *Type) order() (bases []*Type) {
	if typ.mro != nil {
		return typ.mro
	}
	for ; typ != nil && typ != objectType; typ = typ.Base {
		bases = append(bases, typ)
	}
	return append(bases, objectType)
}

// linearise gives Python's order of lookup (C3): each class comes before its bases, and those keep their order.
func linearise(typ *Type, bases []*Type) []*Type {
	lists := [][]*Type{}
	for _, base := range bases {
		lists = append(lists, base.order())
	}
	lists = append(lists, bases, []*Type{objectType})
	order := []*Type{typ}
	for {
		lists = slices.DeleteFunc(lists, func(list []*Type) bool { return len(list) == 0 })
		if len(lists) == 0 {
			return order
		}
		next := firstFreeHead(lists)
		order = append(order, next)
		for i, list := range lists {
			if list[0] == next {
				lists[i] = list[1:]
			}
		}
	}
}

// firstFreeHead gives the first type that heads a list, and is not further down any list.
func firstFreeHead(lists [][]*Type) *Type {
	for _, list := range lists {
		mustWait := slices.ContainsFunc(lists, func(other []*Type) bool { return slices.Contains(other[1:], list[0]) })
		if !mustWait {
			return list[0]
		}
	}
	panic(Raise(TypeError, "Cannot create a consistent method resolution order (MRO) for the bases").
		Fixf("name each base once, and before any base of its own"))
}

// inherit takes over from the bases what is not looked up by name.
func (c *UserClass) inherit(bases []*Type) {
	typ := c.typ
	for _, base := range bases {
		if base.User != nil {
			base.User.subclasses = append(base.User.subclasses, c)
		}
	}
	var data *Type // the first base whose methods are not all found by Lookup
	for _, base := range typ.mro[1:] {
		typ.Generic = typ.Generic || base.Generic
		c.checked = c.checked || base == ABCType || base == ProtocolType
		switch {
		case base.User != nil && data != nil:
			panic(Refuse("%s cannot come after %s among the bases in rules", base.Name, data.Name).Fixf("swap them"))
		case base.User != nil:
			c.checked = c.checked || base.User.checked
			if c.dataclass == nil {
				c.dataclass = base.User.dataclass
			}
		case data == nil && base.isAmong(TupleType, IntType, StrType):
			data = base
		}
		if typ.Base == nil && base.User == nil && base.isAmong(TupleType, baseException) {
			typ.Base = base
		}
	}
	if typ.IsSubtype(TupleType) {
		c.inheritFields(bases)
	}
}

// inheritFields makes the class a named tuple, as its Base is.
func (c *UserClass) inheritFields(bases []*Type) {
	typ := c.typ
	if c.dataclass != nil {
		panic(Refuse("a named tuple cannot also derive from a dataclass in rules").Fixf("leave one base out"))
	}
	first := slices.IndexFunc(bases, (*Type).IsNamedTuple)
	for i, base := range bases {
		if i != first && base.isAmong(TupleType, baseException, EnumType) {
			panic(Refuse("a named tuple cannot also derive from %s in rules", base.Name).Fixf("leave one base out"))
		}
	}
	typ.AttrNames = typ.Base.AttrNames
	typ.TypeAttr = typ.Base.TypeAttr
	typ.Statics = []*Builtin{Define("_make", "iterable", func(t *Thread, args []Value) Value {
		return TupleOfType(typ, t.Call(typ.Base.static("_make").Value(), args[0]).tuple())
	})}
}
