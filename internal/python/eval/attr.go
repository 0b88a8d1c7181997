package eval

import (
	"cmp"
	"slices"
)

// static finds a builtin among the Statics of a type or of its bases, or returns nil.
func (typ *Type) static(name string) *Builtin {
	for ; typ != nil; typ = typ.Base {
		if found := findBuiltin(typ.Statics, name); found != nil {
			return found
		}
	}
	return nil
}

// attr returns an attribute, or the zero Value if CPython has none either. It refuses one that only CPython may have.
func (t *Thread) attr(v Value, name string) Value {
	if c := v.Type().User; c != nil {
		return t.instanceAttr(v, c, c.attribute(name))
	}
	return t.builtinAttr(v, name)
}

// builtinAttr is attr among those that are written in Go.
func (t *Thread) builtinAttr(v Value, name string) Value {
	typ := v.Type()
	for owner := typ; owner != nil; owner = owner.Base {
		if owner.Attr == nil {
			continue
		}
		if found := owner.Attr(t, v, name); !found.IsAbsent() {
			return found
		}
	}
	if found := cmp.Or(typ.method(name), typ.specialMethod(name)); found != nil {
		return methodClass.Make(method{builtin: found, owner: typ, self: v})
	}
	if found := typ.static(name); found != nil {
		return found.Value()
	}
	switch {
	case name == "__class__":
		return classOf(v).Value()
	case name == "__name__" && v.Kind() == KindBuiltin:
		return Str(v.Builtin().Name)
	case v.Kind() == KindType && isSpecial(name) && v.AsType().lacks(name):
		panic(lackedAttribute(v.AsType(), name))
	case typ.lacks(name):
		panic(lackedAttribute(typ, name))
	}
	return Value{}
}

// hasAttr is Python's hasattr(v, name).
func (t *Thread) hasAttr(v Value, name string) bool {
	if v.Type().refuse != nil {
		panic(v.Type().refuse(v))
	}
	if v.Type().User != nil {
		return !t.optionalAttr(v, name).IsAbsent()
	}
	if has, _ := v.Type().hasSpecial(name); has {
		return true
	}
	if v.Kind() == KindType && v.AsType().User == nil {
		if has, _ := v.AsType().hasSpecial(name); has {
			return true
		}
	}
	return !t.attr(v, name).IsAbsent()
}

// GetAttr is Python's v.name.
func (t *Thread) GetAttr(v Value, name string) Value {
	if found := t.attr(v, name); !found.IsAbsent() {
		return found
	}
	panic(noAttribute(v, name))
}

// noAttribute makes the AttributeError, with the name or the copy that would mend it.
func noAttribute(v Value, name string) *Exception {
	known := slices.Clone(v.Type().AttrNames)
	for typ := v.Type(); typ != nil; typ = typ.Base {
		for _, row := range typ.Methods {
			known = append(known, row.Name)
		}
	}
	if v.Kind() == KindType && v.AsType().User != nil {
		e := Raise(AttributeError, "type object '%s' has no attribute '%s'", v.AsType().Name, name)
		return e.suggest(name, v.AsType().User.own.names)
	}
	if c := v.Type().User; c != nil {
		known = append(known, c.knownNames()...)
	}
	e := Raise(AttributeError, "'%s' object has no attribute '%s'", v.TypeName(), name).suggest(name, known)
	if mutable := mutableForm(v.Kind()); mutable != nil && mutable.method(name) != nil {
		e.Fixf("a position is frozen: work on a copy, made with %s(...)", mutable.Name)
	}
	return e
}

// mutableForm gives the type that is like a tuple or a frozenset but can be changed, and nil for any other kind.
func mutableForm(kind Kind) *Type {
	switch kind {
	case KindTuple:
		return ListType
	case KindFrozenSet:
		return SetType
	}
	return nil
}

// SetAttr is Python's v.name = value.
func (t *Thread) SetAttr(v Value, name string, value Value) {
	if c := v.Type().User; c != nil {
		t.setInstanceAttr(v, c, c.attribute(name), value)
		return
	}
	if set := v.Type().SetAttr; set != nil && set(t, v, name, value) {
		return
	}
	const message = "the attribute '%s' of a '%s' object cannot be assigned"
	// CPython too lets nothing be assigned on numbers, strs and the plain containers. On other values it may.
	isData := v.Kind() <= KindRange && (v.Kind() != KindDict || v.Type() == DictType)
	if isData && !isSpecial(name) {
		panic(Raise(AttributeError, message, name, v.TypeName()))
	}
	panic(Refuse(message+" in rules", name, v.TypeName()).Fixf("keep the value in a variable or a dict"))
}
