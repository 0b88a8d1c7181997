package eval

import "slices"

// The names of collections.abc, such as Iterable, are mostly used as hints, so importing them compiles nothing.
// Each is a placeholder that isinstance can test against. A class that derives from one gets the class of that name
// in the library AbstractBases, which is written in Python.

// AbstractBases is the name of that library.
const AbstractBases = "_collections_abc"

// abstractType is what such a placeholder holds.
type abstractType struct {
	name        string
	subscripted bool // as Iterable[int] is, which can be a base but cannot be tested against
}

var abstractClass = &Class[abstractType]{Type{Name: "ABCMeta"}}

func init() {
	abstractClass.GetItem = func(_ *Thread, self, _ Value) Value {
		return abstractClass.Make(abstractType{abstractClass.Of(self).name, true})
	}
	abstractClass.Binary = func(t *Thread, op Op, a, b Value) Value {
		if union := unite(t, op, a, b); !union.IsAbsent() || op != Or {
			return union
		}
		return abstractClass.Make(abstractType{subscripted: true}) // as for Iterable | "Board"
	}
	abstractClass.MakePlaceholder(RefuseHint)
}

// AbstractType gives the placeholder for a name of collections.abc.
func AbstractType(name string) Value { return abstractClass.Make(abstractType{name: name}) }

// concreteBase gives the class that a base stands for, if it is an abstract type. Any other stands for itself.
func (t *Thread) concreteBase(base Value) Value {
	abstract := abstractClass.Of(base)
	library := t.module.library(AbstractBases)
	if abstract == nil || library == nil {
		return base
	}
	class, found := t.exportsOf(library.Name, library.Sources[0])[abstract.name]
	if !found {
		return base
	}
	class.AsType().Generic = true
	return class
}

// includes is issubclass(typ, a). It refuses where the answer is not known.
func (a *abstractType) includes(typ *Type) bool {
	if a.subscripted || typ.refuse != nil {
		panic(RefuseHint(Value{}))
	}
	checkPlain(typ)
	switch a.name {
	case "Iterable":
		return typ.offers("__iter__")
	case "Iterator":
		return typ.offers("__iter__") && typ.offers("__next__")
	case "Sized":
		return typ.offers("__len__")
	case "Container":
		return typ.offers("__contains__")
	case "Collection":
		return typ.offers("__len__") && typ.offers("__iter__") && typ.offers("__contains__")
	case "Callable":
		return typ.offers("__call__")
	case "Hashable":
		return !typ.Unhashable && (typ.User != nil || !typ.isAmong(ListType, SetType, DictType))
	case "Sequence":
		return a.isBaseOf(typ) || typ.isAmong(StrType, TupleType, ListType, RangeType)
	case "Mapping", "MutableMapping":
		return a.isBaseOf(typ) || typ.IsSubtype(DictType)
	}
	panic(RefuseHint(Value{}))
}

// isBaseOf reports whether a class derives from the abstract type.
func (a *abstractType) isBaseOf(typ *Type) bool {
	isSame := func(base *Type) bool { return base.Module == AbstractBases && base.Name == a.name }
	return slices.ContainsFunc(typ.mro, isSame)
}

// checkPlain refuses a type whose place among the abstract types is not known.
func checkPlain(typ *Type) {
	isKnown := typ.User != nil && typ.Module != "array" || typ.isAmong(kindTypes[:]...)
	if !isKnown || typ.IsSubtype(typeType) {
		panic(Refuse("a %s cannot be tested against an abstract type in rules", typ.Name).
			Fixf("name plain types, as in isinstance(x, (tuple, list))"))
	}
}

// offers reports whether the instances of a type have a special method.
func (typ *Type) offers(name string) bool {
	if typ.User == nil {
		has, _ := typ.hasSpecial(name)
		return has
	}
	if m := typ.User.Lookup(name); m.Kind != NoMember {
		return !m.Value.IsNone()
	}
	return typ.IsSubtype(TupleType) && TupleType.offers(name) || typ.IsSubtype(StrType) && StrType.offers(name)
}

// checkMatchable refuses an instance of a class that CPython's patterns take as a "Sequence" or a "Mapping".
func checkMatchable(v Value, abstractName string) {
	abstract := abstractType{name: abstractName}
	isArray := abstractName == "Sequence" && v.Type().Module == "array"
	if isArray || abstract.isBaseOf(v.Type()) {
		panic(Refuse("a %s cannot be matched against this pattern in rules", v.TypeName()).
			Fixf("convert it with list(...) or dict(...) first"))
	}
}

// entriesOf gives a dict of the entries of an instance that has the method keys. It gives any other value as it is.
func (t *Thread) entriesOf(v Value) Value {
	if v.Type().User == nil || v.Type().User.Lookup("keys").Kind == NoMember {
		return v
	}
	entries := &Dict{}
	for _, key := range t.Collect(t.Call(t.GetAttr(v, "keys"))) {
		entries.Set(t, key, t.GetItem(v, key))
	}
	return entries.Value()
}
