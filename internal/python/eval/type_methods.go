package eval

import (
	"cmp"
	"slices"
)

// What Python code can do with the types type, object and NoneType.

func init() {
	typeType.New = Define("type", "object, bases=, members=, /, **options", typeNew)
	typeType.Attr = typeAttr
	typeType.SetAttr = setClassAttr
	objectType.New = Define("object", "", objectNew)
	NoneType.New = Define("NoneType", "", func(*Thread, []Value) Value { return None })
}

func typeNew(_ *Thread, args []Value) Value {
	object := args[0]
	bases := args[1]
	members := args[2]
	options := args[3]
	switch {
	case !members.IsAbsent():
		panic(Refuse("type cannot make a class in rules").Fixf("write a class statement"))
	case !bases.IsAbsent() || !options.IsAbsent():
		panic(Raise(TypeError, "type() takes 1 or 3 arguments"))
	}
	return classOf(object).Value()
}

// objectNew makes a value that has nothing but its identity.
func objectNew(*Thread, []Value) Value {
	return pointerValue(KindObject, &instance[bool]{typ: objectType})
}

// classOf is the type of a value as Python code sees it.
func classOf(v Value) *Type {
	typ := v.Type()
	if typ == &bigRangeClass.Type {
		return RangeType
	}
	return typ
}

// typeAttr gives an attribute of a type itself, such as str.upper or dict.fromkeys.
func typeAttr(t *Thread, self Value, name string) Value {
	typ := self.AsType()
	if name == "__name__" {
		return Str(typ.Name)
	}
	if typ.User != nil {
		if found := t.classAttr(typ.User, name); !found.IsAbsent() {
			return found
		}
	} else if found := typ.specialOfBase(name); !found.IsAbsent() {
		return found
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
