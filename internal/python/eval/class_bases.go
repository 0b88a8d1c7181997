package eval

import (
	"slices"
	"sync"
)

// The special methods that a user class inherits from object, tuple, int, str or an exception.

// inheritedSpecials has them by the type that defines them. It is made when it is first needed.
var inheritedSpecials func() map[*Type][]*Builtin

func init() {
	inheritedSpecials = sync.OnceValue(func() map[*Type][]*Builtin {
		return map[*Type][]*Builtin{
			objectType:    objectMethods(),
			TupleType:     tupleMethods(),
			baseException: exceptionMethods(),
			IntType:       slices.Concat(mixinComparisons(Value.IsInteger), intOperators()),
			StrType:       mixinComparisons(func(v Value) bool { return v.Kind() == KindStr }),
		}
	})
}

// inheritable gives what a user class inherits under a name from a type in Go, apart from its plain methods.
func (typ *Type) inheritable(name string) Member {
	m := Member{Kind: GeneratedMember, Owner: typ}
	found := findBuiltin(typ.supplied, name)
	if found == nil && isSpecial(name) {
		m.Kind = BuiltinMember
		found = findBuiltin(inheritedSpecials()[typ], name)
	}
	if found == nil {
		return Member{}
	}
	m.Value = methodClass.Make(method{builtin: found, owner: typ})
	if name == "__new__" {
		m.Value = found.Value()
	}
	m.Function = m.Value
	return m
}

// specialOfBase gives an attribute such as object.__setattr__ or ValueError.__init__, or the zero Value.
func (typ *Type) specialOfBase(name string) Value {
	if typ != objectType && !typ.isAmong(TupleType, baseException) {
		return Value{}
	}
	if typ == TupleType && name == "__new__" { // it takes other arguments than that of a named tuple
		return Value{}
	}
	return lookupIn(typ.order(), name).Value
}

func objectMethods() []*Builtin {
	methods := []*Builtin{
		Define("__new__", "cls, /, *args, **keywords", inheritedNew),
		Define("__init__", "", func(*Thread, []Value) Value { return None }),
		Define("__eq__", "other, /", objectEq),
		Define("__ne__", "other, /", objectNe),
		Define("__hash__", "", objectHash),
		Define("__repr__", "", objectRepr),
		Define("__str__", "", builtinRepr),
		Define("__format__", "spec, /", objectFormat),
		Define("__setattr__", "name, value, /", objectSetAttr),
		Define("__delattr__", "name, /", objectDelAttr),
	}
	decline := func(*Thread, []Value) Value { return notImplemented }
	for op := Lt; op <= Ge; op++ {
		methods = append(methods, Define(operatorSpecials[op].direct, "other, /", decline))
	}
	return methods
}

// userClassOf gives the class of the instance that one of object's methods is called on.
func userClassOf(self Value, method string) *UserClass {
	c := self.Type().User
	if c == nil {
		panic(Refuse("object.%s cannot be used on a %s in rules", method, self.TypeName()).
			Fixf("use the operator or the builtin that does this"))
	}
	return c
}

func inheritedNew(t *Thread, args []Value) Value {
	c := mustBeUserClass(args[0], "__new__")
	rest := slices.Clone(args[1].tuple())
	var names []string
	if keywords := args[2]; !keywords.IsAbsent() {
		for name, v := range keywords.Dict().All() {
			names = append(names, name.Str())
			rest = append(rest, v)
		}
	}
	if c.enum != nil {
		panic(Refuse("a member of an enum cannot be made with __new__ in rules").Fixf("list it in the class"))
	}
	if c.typ.Base == nil && len(rest) > 0 && (c.construct.isDefined() || !c.initialise.isDefined()) {
		panic(Raise(TypeError, "object.__new__() takes exactly one argument (the type to instantiate)"))
	}
	return t.allocate(c, rest, names)
}

func objectEq(_ *Thread, args []Value) Value {
	if args[0] == args[1] {
		return True
	}
	return notImplemented
}

func objectNe(t *Thread, args []Value) Value {
	userClassOf(args[0], "__ne__")
	equal := t.ask(args[0], "__eq__", args[1])
	if equal.IsAbsent() {
		return notImplemented
	}
	return Bool(!equal.Truth())
}

func objectHash(t *Thread, args []Value) Value {
	self := args[0]
	if self.Kind() != KindObject || self.Type().User == nil {
		panic(Refuse("object.__hash__ cannot be used on a %s in rules", self.TypeName()).Fixf("use hash(...)"))
	}
	return Int(identityHash(t, self))
}

// objectRepr leaves out the address that CPython shows.
func objectRepr(_ *Thread, args []Value) Value {
	return Str("<" + args[0].Type().fullName() + " object>")
}

func objectFormat(t *Thread, args []Value) Value {
	if ToStr(args[1]) != "" {
		panic(unsupportedFormat(args[0]))
	}
	return Str(t.Str(args[0]))
}

func objectSetAttr(t *Thread, args []Value) Value {
	c := userClassOf(args[0], "__setattr__")
	t.setUsually(args[0], c, c.attribute(ToStr(args[1])), args[2])
	return None
}

func objectDelAttr(t *Thread, args []Value) Value {
	c := userClassOf(args[0], "__delattr__")
	t.deleteUsually(args[0], c, c.attribute(ToStr(args[1])))
	return None
}

func tupleMethods() []*Builtin {
	methods := []*Builtin{
		Define("__new__", "cls, /, *args, **keywords", inheritedNew),
		Define("__hash__", "", func(t *Thread, args []Value) Value { return Int(t.Hash(Tuple(args[0].tuple()...))) }),
		Define("__repr__", "", tupleRepr),
	}
	for op := Eq; op <= Ge; op++ {
		compare := func(t *Thread, args []Value) Value {
			if args[1].Kind() != KindTuple {
				return notImplemented
			}
			return Bool(t.compareTuples(op, args[0], args[1]))
		}
		methods = append(methods, Define(operatorSpecials[op].direct, "other, /", compare))
	}
	return methods
}

func tupleRepr(t *Thread, args []Value) Value {
	self := args[0]
	if typ := self.Type(); typ.User != nil {
		return Str(typ.Base.Repr(t, self))
	}
	return Str(t.Repr(self))
}

func exceptionMethods() []*Builtin {
	return []*Builtin{
		Define("__new__", "cls, /, *args, **keywords", inheritedNew),
		Define("__init__", "*args", exceptionInit),
		Define("__str__", "", func(t *Thread, args []Value) Value { return Str(exceptionStr(t, args[0])) }),
		Define("__repr__", "", func(t *Thread, args []Value) Value { return Str(exceptionRepr(t, args[0])) }),
	}
}

func exceptionInit(_ *Thread, args []Value) Value {
	asException(args[0]).args = args[1].tuple()
	return None
}

// mixinMethod makes an operator's method for the members of an IntEnum or a StrEnum, which act as their values.
func mixinMethod(name string, takes func(Value) bool, apply func(t *Thread, self, other Value) Value) *Builtin {
	return Define(name, "other, /", func(t *Thread, args []Value) Value {
		if !takes(args[1].Plain()) {
			return notImplemented
		}
		return apply(t, args[0].Plain(), args[1].Plain())
	})
}

func mixinComparisons(takes func(Value) bool) (methods []*Builtin) {
	for op := Eq; op <= Ge; op++ {
		compare := func(t *Thread, self, other Value) Value { return Bool(t.Compare(op, self, other)) }
		methods = append(methods, mixinMethod(operatorSpecials[op].direct, takes, compare))
	}
	return methods
}

func intOperators() (methods []*Builtin) {
	for op := Add; op <= Xor; op++ {
		direct := func(t *Thread, self, other Value) Value { return t.Binary(op, self, other) }
		reflected := func(t *Thread, self, other Value) Value { return t.Binary(op, other, self) }
		methods = append(methods,
			mixinMethod(operatorSpecials[op].direct, Value.IsInteger, direct),
			mixinMethod(operatorSpecials[op].reflected, Value.IsInteger, reflected))
	}
	return methods
}
