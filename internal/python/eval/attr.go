package eval

import (
	"cmp"
	"slices"
	"strings"

	"github.com/grundy-dev/grundy/internal/python/syntax"
)

// method is a method with its instance or, if that is absent, as str.upper is.
type method struct {
	builtin *Builtin
	owner   *Type
	self    Value
}

// related reports whether two methods were found through one type, or through a type and its base.
func (m *method) related(other *method) bool {
	return m.owner.IsSubtype(other.owner) || other.owner.IsSubtype(m.owner)
}

var methodClass = &Class[method]{Type{Name: "builtin_function_or_method"}}

func init() {
	methodClass.Call = func(t *Thread, self Value, args []Value, names []string) Value {
		m, base := methodClass.Of(self), len(t.args)
		if !m.self.IsAbsent() {
			t.args = append(t.args, m.self)
		} else if len(args) == len(names) || !args[0].Type().IsSubtype(m.owner) {
			panic(Raise(TypeError, "the first argument of %s.%s must be a %[1]s", m.owner.Name, m.builtin.Name))
		}
		t.args = append(t.args, args...)
		if m.owner == DictType && t.args[base].Type().Ordered && strings.HasPrefix(m.builtin.Name, "pop") {
			panic(Refuse("dict.%s would break an OrderedDict", m.builtin.Name).Fixf("call its own method"))
		}
		return t.callBuiltin(m.builtin, 1, base, names)
	}
	methodClass.Compare = func(_ *Thread, op Op, self, other Value) (equal, ok bool) {
		a, b := methodClass.Of(self), methodClass.Of(other)
		ok = op == Eq && b != nil
		return ok && a.builtin == b.builtin && a.related(b) && Identical(a.self, b.self), ok
	}
	methodClass.Attr = func(_ *Thread, self Value, name string) Value {
		if name == "__name__" {
			return Str(methodClass.Of(self).builtin.Name)
		}
		return Value{}
	}
	functionType.Attr = func(_ *Thread, self Value, name string) Value {
		f := self.Function()
		if v, found := f.attrs[name]; found {
			return v
		}
		if def, ok := f.Scope().Node.(*syntax.FunctionDef); ok && name == "__doc__" {
			if doc, has := syntax.Docstring(def.Body); has {
				return Str(doc)
			}
		}
		return map[string]Value{"__name__": Str(f.name), "__doc__": None}[name]
	}
	functionType.SetAttr = func(_ *Thread, self Value, name string, v Value) bool {
		isLabel := slices.Contains([]string{"__name__", "__qualname__", "__module__", "__doc__", "__wrapped__"}, name)
		if isSpecial(name) && !isLabel {
			return false
		}
		f := self.Function()
		if f.attrs == nil {
			f.attrs = map[string]Value{}
		}
		f.attrs[name] = v
		return true
	}
	typeType.Attr = typeAttr
	typeType.New = Define("type", "object, bases=, members=, /, **options", func(_ *Thread, a []Value) Value {
		switch {
		case !a[2].IsAbsent():
			panic(Refuse("a class cannot be used in rules").Fixf("use tuples, or collections.namedtuple"))
		case !a[1].IsAbsent() || !a[3].IsAbsent():
			panic(Raise(TypeError, "type() takes 1 or 3 arguments"))
		}
		return classOf(a[0]).Value()
	})
	objectType.New = Define("object", "", func(*Thread, []Value) Value {
		return pointerValue(KindObject, &instance[bool]{typ: objectType})
	})
	NoneType.New = Define("NoneType", "", func(*Thread, []Value) Value { return None })
}

// classOf is the type of a value as Python code sees it.
func classOf(v Value) *Type {
	typ := v.Type()
	if typ == &bigRangeClass.Type {
		return RangeType
	}
	return typ
}

func typeAttr(t *Thread, self Value, name string) Value {
	typ := self.AsType()
	if name == "__name__" {
		return Str(typ.Name)
	}
	if found := typ.static(name); found != nil {
		return found.Value()
	}
	if found := cmp.Or(typ.method(name), typ.specialMethod(name)); found != nil {
		return methodClass.Make(method{builtin: found, owner: typ})
	}
	if typ.TypeAttr != nil {
		if found := typ.TypeAttr(t, name); !found.IsAbsent() {
			return found
		}
	}
	if !isSpecial(name) && (typ.lacks(name) || slices.Contains(typ.AttrNames, name)) {
		panic(lackedAttribute(typ, name))
	}
	return Value{}
}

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
		return methodClass.Make(method{found, typ, v})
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
	if follows, _ := v.Type().follows(name); follows {
		return true
	}
	if v.Kind() == KindType {
		if follows, _ := v.AsType().follows(name); follows {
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
	known := slices.Clone(v.Type().AttrNames)
	for typ := v.Type(); typ != nil; typ = typ.Base {
		for _, row := range typ.Methods {
			known = append(known, row.Name)
		}
	}
	e := Raise(AttributeError, "'%s' object has no attribute '%s'", v.TypeName(), name).suggest(name, known)
	if thawed := map[Kind]*Type{KindTuple: ListType, KindFrozenSet: SetType}[v.Kind()]; thawed != nil && thawed.method(name) != nil {
		e.Fixf("a position is frozen: work on a copy, made with %s(...)", thawed.Name)
	}
	panic(e)
}

// SetAttr is Python's v.name = value.
func (t *Thread) SetAttr(v Value, name string, value Value) {
	if set := v.Type().SetAttr; set != nil && set(t, v, name, value) {
		return
	}
	const message = "the attribute '%s' of a '%s' object cannot be assigned"
	isData := v.Kind() <= KindRange && (v.Kind() != KindDict || v.Type() == DictType)
	if isData && !isSpecial(name) {
		panic(Raise(AttributeError, message, name, v.TypeName()))
	}
	panic(Refuse(message+" in rules", name, v.TypeName()).Fixf("keep the value in a variable or a dict"))
}
