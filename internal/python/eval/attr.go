package eval

import (
	"slices"

	"github.com/grundy-dev/grundy/internal/python/syntax"
)

// method is a method with its instance or, if that is absent, as str.upper is.
type method struct {
	builtin *Builtin
	owner   *Type
	self    Value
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
		return t.callBuiltin(m.builtin, 1, base, names)
	}
	functionType.Attr = func(_ *Thread, self Value, name string) Value {
		f := self.Function()
		if v, found := f.attrs[name]; found {
			return v
		} else if def, ok := f.Scope().Node.(*syntax.FunctionDef); ok && name == "__doc__" {
			if doc, has := syntax.Docstring(def.Body); has {
				return Str(doc)
			}
		}
		return map[string]Value{"__name__": Str(f.name), "__doc__": None}[name]
	}
	functionType.SetAttr = func(_ *Thread, self Value, name string, v Value) bool {
		f := self.Function()
		if f.attrs == nil {
			f.attrs = map[string]Value{}
		}
		f.attrs[name] = v
		return true
	}
	typeType.Attr = typeAttr
	typeType.GetItem = func(_ *Thread, self, _ Value) Value { return self } // list[int]
	typeType.Binary = func(_ *Thread, op Op, a, b Value) Value {
		if op != Or {
			return Value{}
		}
		return Tuple(a, b) // int | None, which is all that isinstance needs of a union
	}
	typeType.New = Define("type", "object, /", func(_ *Thread, a []Value) Value { return a[0].Type().Value() })
	objectClass := &Class[bool]{Type{Name: "object"}}
	objectType.New = Define("object", "", func(*Thread, []Value) Value { return objectClass.Make(false) })
	objectType.Methods = []*Builtin{
		Define("__getitem__", "key, /", func(t *Thread, a []Value) Value { return t.GetItem(a[0], a[1]) }),
		Define("__contains__", "item, /", func(t *Thread, a []Value) Value { return Bool(t.Contains(a[0], a[1])) }),
		Define("__len__", "", func(t *Thread, a []Value) Value { return Int(int64(t.Len(a[0]))) }),
	}
	for name, op := range map[string]Op{"add": Add, "sub": Sub, "mul": Mul, "and": And, "or": Or, "xor": Xor} {
		objectType.Methods = append(objectType.Methods, Define("__"+name+"__", "other, /", func(t *Thread, a []Value) Value { return t.Binary(op, a[0], a[1]) }))
	}
}

func typeAttr(t *Thread, self Value, name string) Value {
	typ := self.AsType()
	if name == "__name__" {
		return Str(typ.Name)
	} else if static := findBuiltin(typ.Statics, name); static != nil {
		return static.Value()
	} else if found := typ.method(name); found != nil {
		return methodClass.Make(method{builtin: found, owner: typ})
	} else if found := objectType.method(name); found != nil {
		return methodClass.Make(method{builtin: found, owner: typ})
	} else if typ.TypeAttr != nil {
		return typ.TypeAttr(t, name)
	}
	return Value{}
}

// attr returns an attribute, or the zero Value.
func (t *Thread) attr(v Value, name string) Value {
	typ := v.Type()
	if typ.Attr != nil {
		if found := typ.Attr(t, v, name); !found.IsAbsent() {
			return found
		}
	}
	if found := typ.method(name); found != nil {
		return methodClass.Make(method{found, typ, v})
	} else if static := findBuiltin(typ.Statics, name); static != nil {
		return static.Value()
	} else if found := objectType.method(name); found != nil {
		return methodClass.Make(method{found, typ, v})
	} else if name == "__class__" {
		return typ.Value()
	} else if v.Kind() == KindBuiltin && name == "__name__" {
		return Str(v.Builtin().Name)
	}
	return Value{}
}

// GetAttr is Python's v.name.
func (t *Thread) GetAttr(v Value, name string) Value {
	if found := t.attr(v, name); !found.IsAbsent() {
		return found
	}
	if v.Kind() == KindGenerator && slices.Contains([]string{"send", "throw", "close"}, name) {
		panic(Refuse("a generator's %s cannot be used in rules", name).Fixf("take its items with for or next"))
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
	if set := v.Type().SetAttr; set == nil || !set(t, v, name, value) {
		panic(Raise(AttributeError, "the attribute '%s' of a '%s' object cannot be assigned", name, v.TypeName()))
	}
}

// isSubclass is Python's issubclass, where classes may be a tuple.
func isSubclass(typ *Type, classes Value) bool {
	for todo := []Value{classes}; len(todo) > 0; todo = todo[1:] {
		switch class := todo[0]; class.Kind() {
		case KindTuple:
			todo = append(todo, class.tuple()...)
		case KindNone, KindType:
			if class.IsNone() && typ == NoneType || !class.IsNone() && typ.IsSubtype(class.AsType()) {
				return true
			}
		default:
			panic(Raise(TypeError, "expected a type or a tuple of types, not %s", class.TypeName()))
		}
	}
	return false
}
