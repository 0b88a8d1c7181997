package eval

import "slices"

// The types that are made of types. An alias, such as list[int], holds the type that it subscripts, and a union,
// such as int | None, its members. Calling an alias and testing against a union are all that is modelled.
var (
	aliasClass = &Class[*Type]{Type{Name: "GenericAlias"}}
	unionClass = &Class[[]Value]{Type{Name: "UnionType"}}
)

func init() {
	typeType.GetItem = subscriptType
	typeType.Binary = unite

	aliasClass.GetItem = func(_ *Thread, self, _ Value) Value { return self }
	aliasClass.Call = callAlias
	aliasClass.Attr = aliasAttr
	aliasClass.Binary = unite
	aliasClass.MakePlaceholder(RefuseHint)

	unionClass.Binary = unite
	unionClass.MakePlaceholder(RefuseHint)
}

// subscriptType makes an alias. What is within the brackets is not kept.
func subscriptType(_ *Thread, self, _ Value) Value {
	for typ := self.AsType(); typ != nil; typ = typ.Base {
		if typ.Generic {
			return aliasClass.Make(self.AsType())
		}
	}
	panic(Raise(TypeError, "type '%s' is not subscriptable", self.AsType().Name))
}

// aliased gives the type that an alias subscripts.
func aliased(alias Value) Value { return (*aliasClass.Of(alias)).Value() }

func callAlias(t *Thread, self Value, args []Value, names []string) Value {
	return t.CallNamed(aliased(self), args, names)
}

func aliasAttr(t *Thread, self Value, name string) Value { return t.attr(aliased(self), name) }

// RefuseHint is the refusal of a type hint that is used as a value.
func RefuseHint(Value) *Exception {
	return Refuse("a type hint cannot be used in this way in rules").
		Fixf("name plain types, as in isinstance(x, (tuple, list))")
}

// unite is the operator | on types, hints and None.
func unite(_ *Thread, op Op, a, b Value) Value {
	if op != Or {
		return Value{}
	}
	var members []Value
	for _, v := range []Value{a, b} {
		switch {
		case unionClass.Of(v) != nil:
			members = append(members, *unionClass.Of(v)...)
		case v.IsNone():
			members = append(members, NoneType.Value())
		case v.Kind() == KindType || v.Type().refuse != nil:
			members = append(members, v)
		default:
			return Value{}
		}
	}
	var distinct []Value
	for _, member := range members {
		if !slices.Contains(distinct, member) {
			distinct = append(distinct, member)
		}
	}
	if len(distinct) == 1 {
		return distinct[0]
	}
	return unionClass.Make(distinct)
}

// isSubclass is Python's issubclass, where classes may be a tuple or a union.
func isSubclass(typ *Type, classes Value) bool {
	for todo := []Value{classes}; len(todo) > 0; todo = todo[1:] {
		switch class := todo[0]; {
		case class.Kind() == KindType && class.AsType().User != nil && class.AsType().User.protocol:
			panic(Refuse("a Protocol cannot be tested against in rules").Fixf("name the classes, or use hasattr"))
		case class.Kind() == KindType:
			if typ.IsSubtype(class.AsType()) {
				return true
			}
		case class.Kind() == KindTuple:
			todo = append(todo, class.tuple()...)
		case unionClass.Of(class) != nil:
			todo = append(todo, *unionClass.Of(class)...)
		case abstractClass.Of(class) != nil:
			if abstractClass.Of(class).includes(typ) {
				return true
			}
		case class.Type().refuse != nil:
			panic(class.Type().refuse(class))
		default:
			panic(Raise(TypeError, "expected a type or a tuple of types, not %s", class.TypeName()))
		}
	}
	return false
}
