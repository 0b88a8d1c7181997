package eval

import (
	"slices"
	"unsafe"
)

// Type is a Python type: a name, methods, and a slot for each thing that its
// instances can do. A nil slot means that they cannot; for a subtype of dict or
// tuple it means that they do as the base does. Slots report faults with Raise.
// Types in Go are shared between goroutines, and must not change once in use.
type Type struct {
	User    *UserClass // nil unless a class statement made the type
	Name    string
	Module  string     // for repr, unless it is builtins
	Base    *Type      // for isinstance and inherited methods
	New     *Builtin   // what calling the type does
	Methods []*Builtin // each gets the instance as args[0], which its Signature leaves out
	Statics []*Builtin // reached through the type, as in dict.fromkeys

	// TypeAttr and Attr return a data attribute of the type or of an instance, or the zero Value.
	TypeAttr func(t *Thread, name string) Value
	Attr     func(t *Thread, self Value, name string) Value
	// SetAttr reports whether the attribute can be assigned.
	SetAttr func(t *Thread, self Value, name string, v Value) bool
	// AttrNames lists what Attr knows, in the order that a class pattern takes them.
	AttrNames []string

	Repr func(t *Thread, self Value) string
	Str  func(t *Thread, self Value) string // by default, Repr
	// Hash is by default the identity. Unhashable forbids it.
	Hash       func(t *Thread, self Value) int64
	Unhashable bool
	// Compare handles Eq, Lt, Le, Gt and Ge, with other of any type. If ok is false
	// the other operand is asked, and then equality is identity.
	Compare func(t *Thread, op Op, self, other Value) (result, ok bool)
	// Binary is asked when either operand is of this type, and InPlace first when the
	// left one of an augmented assignment is. The zero Value declines.
	Binary  func(t *Thread, op Op, left, right Value) Value
	InPlace func(t *Thread, op Op, self, right Value) Value
	Unary   func(t *Thread, op Op, self Value) Value
	// Call gets arguments as Thread.CallNamed does, and must not keep args.
	Call func(t *Thread, self Value, args []Value, names []string) Value

	// Special is a method such as __abs__, __int__, __float__, __round__, __invert__, __divmod__ or __format__.
	// The zero Value declines. t is nil for __float__ and __index__.
	Special func(t *Thread, self Value, name string, args ...Value) Value

	Truth    func(self Value) bool // by default, whether Len is not 0
	Len      func(self Value) int
	Iter     func(t *Thread, self Value) Next
	Reversed func(t *Thread, self Value) Next
	Contains func(t *Thread, self, item Value) bool // by default, a search through Iter
	GetItem  func(t *Thread, self, key Value) Value
	SetItem  func(t *Thread, self, key, v Value)
	DelItem  func(t *Thread, self, key Value)
	// Missing gives the value of d[key] for a key that a subtype of dict lacks.
	Missing func(t *Thread, self, key Value) Value
	// Copy makes a copy that holds what item gives for each value within. By default a value is its own copy.
	Copy func(t *Thread, self Value, item func(Value) Value) Value
	// Sequence says that instances match sequence patterns.
	Sequence bool
	// Ordered says that a subtype of dict, as OrderedDict does, takes any new key as a fault while it is iterated.
	Ordered bool
	// Generic says that the type takes a subscript, as in list[int].
	Generic bool

	// Binds says that an instance which a class holds becomes a method, as a function does.
	Binds bool
	// Derive is for a base such as NamedTuple. It makes the true base, from the fields that a class statement lists.
	Derive func(t *Thread, name string, fields []string, defaults []Value) *Type

	mro      []*Type    // the type and all its bases in order, if Base does not lead to them all
	meta     *Type      // the type of this type, unless that is type
	supplied []*Builtin // the special methods that a base such as Enum gives a user class

	iterator bool // it has a __next__
	setLike  bool // of the keys and the items of a dict
	// refuse is set for a stand-in for what is not offered, such as sys.stdout. It gives the error for using that.
	refuse func(self Value) *Exception
}

// The built-in types. Their rows are filled in beside their methods.
var (
	NoneType      = &Type{Name: "NoneType"}
	BoolType      = &Type{Name: "bool", Base: IntType}
	IntType       = &Type{Name: "int"}
	FloatType     = &Type{Name: "float"}
	StrType       = &Type{Name: "str"}
	TupleType     = &Type{Name: "tuple", Generic: true}
	ListType      = &Type{Name: "list", Generic: true}
	SetType       = &Type{Name: "set", Generic: true}
	FrozenSetType = &Type{Name: "frozenset", Generic: true}
	DictType      = &Type{Name: "dict", Generic: true}
	RangeType     = &Type{Name: "range", Sequence: true}

	objectType    = &Type{Name: "object"}
	functionType  = &Type{Name: "function"}
	builtinType   = &Type{Name: "builtin_function_or_method"}
	generatorType = &Type{Name: "generator"}
	typeType      = &Type{Name: "type", Generic: true}
)

// kindTypes gives the type of a value of each kind, unless it is of a subtype.
var kindTypes = [...]*Type{
	KindAbsent: NoneType, KindNone: NoneType, KindBool: BoolType, KindInt: IntType, KindBig: IntType,
	KindFloat: FloatType, KindStr: StrType, KindTuple: TupleType, KindList: ListType, KindSet: SetType,
	KindFrozenSet: FrozenSetType, KindDict: DictType, KindRange: RangeType, KindFunction: functionType,
	KindBuiltin: builtinType, KindGenerator: generatorType, KindType: typeType,
}

// Type is Python's type(v).
func (v Value) Type() *Type {
	kind := v.Kind()
	switch {
	case kind == KindObject:
		return v.objectType()
	case kind == KindTuple && v.n&flagBit != 0: // see TupleOfType
		return (*Value)(unsafe.Add(v.p, v.length()*valueBytes)).AsType()
	case kind == KindDict && v.Dict().Subtype != nil:
		return v.Dict().Subtype
	case kind == KindType && v.AsType().meta != nil:
		return v.AsType().meta
	}
	return kindTypes[kind]
}

// objectType gives the type of a value of KindObject. Each such object is a struct whose first field is its *Type.
func (v Value) objectType() *Type { return *(**Type)(v.p) }

// TypeName is the name of v's type.
func (v Value) TypeName() string { return v.Type().Name }

// Value returns the type as a Python value.
func (typ *Type) Value() Value { return pointerValue(KindType, typ) }

// IsSubtype is Python's issubclass(typ, base).
func (typ *Type) IsSubtype(base *Type) bool {
	if typ.mro != nil {
		return slices.Contains(typ.mro, base)
	}
	for ; typ != nil; typ = typ.Base {
		if typ == base {
			return true
		}
	}
	return base == objectType
}

// method finds one among the Methods of a type or of its bases, or returns nil.
func (typ *Type) method(name string) *Builtin {
	for ; typ != nil; typ = typ.Base {
		if found := findBuiltin(typ.Methods, name); found != nil {
			return found
		}
	}
	return nil
}

func findBuiltin(rows []*Builtin, name string) *Builtin {
	for _, row := range rows {
		if row.Name == name {
			return row
		}
	}
	return nil
}

// Class is a Type whose instances each hold a T. Declare one as a variable, and
// fill in its Type in an init function, since its slots will refer to it.
type Class[T any] struct{ Type }

// instance is what a value of a Class points to.
type instance[T any] struct {
	typ  *Type
	data T
}

// Make makes an instance, in one allocation.
func (c *Class[T]) Make(data T) Value { return pointerValue(KindObject, &instance[T]{&c.Type, data}) }

// Of returns what v holds, or nil if v is not an instance of exactly this class.
func (c *Class[T]) Of(v Value) *T {
	if v.Kind() != KindObject || v.objectType() != &c.Type {
		return nil
	}
	return &(*instance[T])(v.p).data
}
