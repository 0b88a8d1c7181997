package eval

import (
	"slices"
	"strings"

	"github.com/grundy-dev/grundy/internal/python/syntax"
)

// classBody is a class while its statement runs.
type classBody struct {
	namespace
	name, qualifiedName string
	bases               []*Type
	annotations         []annotation
	hasABCMeta          bool
	keepsHash           bool      // even if it defines __eq__
	enum                *enumBody // nil unless a base is an enum
	cell                Value     // of __class__, if a method uses that or super
}

var classBodyClass = &Class[classBody]{Type{Name: "namespace"}}

// The bases that mean something to a class statement, and nothing else.
var (
	ABCType       = &Type{Name: "ABC", Module: "abc"}
	ABCMetaType   = &Type{Name: "ABCMeta", Module: "abc"}
	GenericType   = &Type{Name: "Generic", Module: "typing", Generic: true}
	ProtocolType  = &Type{Name: "Protocol", Module: "typing", Base: GenericType}
	TypedDictType = &Type{Name: "TypedDict", Module: "typing"}
)

// unmodelledSpecials are the special names that would change what a class does, in ways that are not modelled.
var unmodelledSpecials = strings.Fields(`__get__ __set__ __delete__ __set_name__ __getattribute__ __del__
	__init_subclass__ __class_getitem__ __subclasshook__ __class__ __dict__ __bases__ __name__ __qualname__
	__floor__ __ceil__ __trunc__ __abstractmethods__ __annotations__`)

// tupleSpecials are those that a subclass of a named tuple must leave as they are, since all that reads tuples reads
// its instances directly.
var tupleSpecials = strings.Fields("__len__ __bool__ __iter__ __next__ __getitem__ __contains__ __reversed__")

// baseOf reads one of the bases in a class statement.
func baseOf(v Value) *Type {
	if aliasClass.Of(v) != nil {
		v = aliased(v)
	}
	if refusedClass.Of(v) != nil {
		panic(v.Type().refuse(v))
	}
	if v.Type().refuse != nil {
		panic(Refuse("this base class cannot be used in rules").Fixf("leave it out, and write the methods it gives"))
	}
	if v.Kind() != KindType {
		panic(Raise(TypeError, "a base class must be a class, not %s", v.TypeName()))
	}
	return v.AsType()
}

// checkBase refuses a type in Go whose behaviour a subclass would not get.
func (b *classBody) checkBase(base *Type) {
	isMixin := b.enum != nil && (base == IntType || base == StrType)
	isMarker := base == objectType || base == ABCType || base == GenericType || base == ProtocolType
	isException := base.IsSubtype(baseException) && !base.isAmong(StopIteration, osError, syntaxError, importError)
	if base.User != nil || isMixin || isMarker || isException || base.IsNamedTuple() || base.isEnum() {
		return
	}
	e := Refuse("a class cannot derive from %s in rules", base.Name)
	if base.IsSubtype(baseException) {
		panic(e.Fixf("derive it from Exception"))
	}
	panic(e.Fixf("keep the %s in an attribute, or use a dataclass or a NamedTuple", base.Name))
}

// checkMember refuses an attribute of a class that is not modelled.
func (c *UserClass) checkMember(name string, v Value) {
	if slices.Contains(unmodelledSpecials, name) {
		panic(Refuse("a class cannot define %s in rules", name).Fixf("use a plain method or a property"))
	}
	if c.typ.IsSubtype(TupleType) && slices.Contains(tupleSpecials, name) {
		panic(Refuse("a named tuple cannot define %s in rules", name).Fixf("make the class a frozen dataclass"))
	}
	if wrapped := classMethodClass.Of(v); wrapped != nil && propertyClass.Of(*wrapped) != nil {
		panic(Refuse("a classmethod cannot be a property in rules").Fixf("call it as a method"))
	}
}

// makeClass ends a class statement.
func (t *Thread) makeClass(b *classBody) *UserClass {
	b.deriveBases(t)
	typ := &Type{Name: b.name, Module: "rules"}
	c := &UserClass{
		typ:           typ,
		module:        t.module,
		qualifiedName: b.qualifiedName,
		own:           b.namespace,
		annotations:   b.annotations,
		attributes:    map[string]*attribute{},
		checked:       b.hasABCMeta,
		protocol:      slices.Contains(b.bases, ProtocolType),
	}
	typ.User = c
	typ.mro = linearise(typ, b.bases)
	c.inherit(b.bases)
	c.completeMembers(b.keepsHash)
	c.readSlots(t)
	c.construct, c.initialise = c.attribute("__new__"), c.attribute("__init__")
	c.getAttr, c.setAttr = c.attribute("__getattr__"), c.attribute("__setattr__")
	if !b.cell.IsAbsent() {
		*b.cell.cell() = typ.Value()
	}
	c.fillSlots()
	if b.enum != nil {
		t.makeMembers(c, b.enum)
	}
	c.findAbstractMethods()
	if !t.module.loaded {
		t.module.classes = append(t.module.classes, typ)
	}
	return c
}

// deriveBases replaces a base such as NamedTuple by the type that it makes of the class's annotations.
func (b *classBody) deriveBases(t *Thread) {
	for i, base := range b.bases {
		if base.Derive != nil {
			b.bases[i] = b.deriveBase(t, base)
		}
		b.checkBase(b.bases[i])
	}
}

func (b *classBody) deriveBase(t *Thread, base *Type) *Type {
	var fields []string
	var defaults []Value
	for _, field := range b.annotations {
		fields = append(fields, field.name)
		if b.has(field.name) {
			defaults = append(defaults, b.values[field.name])
			b.set(field.name, Value{})
		} else if len(defaults) > 0 {
			panic(Raise(TypeError, "the field %s has no default, but follows one that has", field.name))
		}
	}
	for name := range strings.FieldsSeq("__new__ __init__ __slots__ _fields _field_defaults _make _replace _asdict") {
		if b.has(name) {
			panic(Raise(AttributeError, "Cannot overwrite %s attribute %s", base.Name, name))
		}
	}
	for _, other := range b.bases {
		if other != base && other != GenericType {
			panic(Raise(TypeError, "can only inherit from a %s type and Generic", base.Name))
		}
	}
	if !b.cell.IsAbsent() {
		panic(Raise(RuntimeError, "a %s cannot use super() or __class__", base.Name))
	}
	b.set("__slots__", Tuple())
	b.keepsHash = true
	return base.Derive(t, b.name, fields, defaults)
}

// completeMembers checks the members, and makes the changes that Python makes to those of any class.
func (c *UserClass) completeMembers(keepsHash bool) {
	for _, base := range c.typ.mro {
		if base.User == nil {
			continue
		}
		for _, name := range base.User.own.names {
			c.checkMember(name, base.User.own.values[name])
		}
	}
	if construct := c.own.values["__new__"]; construct.Kind() == KindFunction {
		c.own.set("__new__", staticMethodClass.Make(construct))
	}
	if c.own.has("__eq__") && !c.own.has("__hash__") && !keepsHash {
		c.own.set("__hash__", None)
	}
}

// readSlots notes which attributes the instances may have.
func (c *UserClass) readSlots(t *Thread) {
	listed := c.own.values["__slots__"]
	if listed.Kind() == KindStr {
		listed = Tuple(listed)
	}
	c.closed = !listed.IsAbsent() && !c.typ.isAmong(baseException, EnumType)
	c.allowed = nil
	for _, item := range t.Collect(listed.Or(Tuple())) {
		name := syntax.PrivateName(c.typ.Name, ToStr(item))
		if c.own.has(name) {
			panic(Raise(ValueError, "'%s' in __slots__ conflicts with class variable", name))
		}
		c.closed = c.closed && name != "__dict__"
		c.allowed = append(c.allowed, name)
	}
	for _, base := range c.typ.mro[1:] {
		if base.User != nil {
			c.closed = c.closed && base.User.closed
			c.allowed = append(c.allowed, base.User.allowed...)
		}
	}
}

// findAbstractMethods notes those that no class has overridden.
func (c *UserClass) findAbstractMethods() {
	c.abstract = nil
	if !c.checked {
		return
	}
	for _, base := range c.typ.mro {
		if base.User == nil {
			continue
		}
		for _, name := range base.User.own.names {
			m := c.Lookup(name)
			isAbstract := m.Function.Kind() == KindFunction && m.Function.Function().abstract
			if isAbstract && m.Owner == base && !slices.Contains(c.allowed, name) {
				c.abstract = append(c.abstract, name)
			}
		}
	}
	slices.Sort(c.abstract)
}

// AbstractMethod is the decorator abc.abstractmethod.
func AbstractMethod(_ *Thread, args []Value) Value {
	if args[0].Kind() != KindFunction {
		panic(Refuse("abstractmethod must be given a plain function in rules").Fixf("put it just above the def"))
	}
	args[0].Function().abstract = true
	return args[0]
}
