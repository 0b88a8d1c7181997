package eval

import (
	"math"
	"slices"
)

// UserClass is what a class statement makes, besides its Type. Unlike a type that is written in Go, it belongs to one
// module, and it changes when code assigns to its attributes.
type UserClass struct {
	typ           *Type
	module        *Module
	qualifiedName string
	own           namespace // what its body bound, and what has been assigned to it since
	annotations   []annotation
	subclasses    []*UserClass // the direct ones

	attributes map[string]*attribute // each name that has been asked of it
	slotNames  []string              // the attribute that each slot of its instances holds
	allowed    []string              // the names in the __slots__ of it and its bases
	closed     bool                  // its instances can have no attribute but those allowed

	// The special methods that every call of the class, or every assignment, must look for.
	construct, initialise, getAttr, setAttr *attribute

	overrides bool     // it gives an operator or hash a meaning of its own
	abstract  []string // the abstract methods that keep it from having instances
	checked   bool     // it derives from ABC, so abstract methods count
	protocol  bool     // it derives directly from Protocol
	remade    bool     // by dataclass(slots=True), after which CPython's super() fails

	dataclass    *Dataclass // its own, or else the one that it inherits
	fieldsOf     *Dataclass // that which cachedFields is for
	cachedFields []*attribute
	enum         *enumeration
}

// namespace holds values by name, in the order in which the names were first bound.
type namespace struct {
	names  []string
	values map[string]Value
}

// set binds a name or, given the zero Value, unbinds it.
func (n *namespace) set(name string, v Value) {
	_, isBound := n.values[name]
	if v.IsAbsent() {
		delete(n.values, name)
		n.names = slices.DeleteFunc(n.names, func(other string) bool { return other == name })
		return
	}
	if !isBound {
		n.names = append(n.names, name)
	}
	if n.values == nil {
		n.values = map[string]Value{}
	}
	n.values[name] = v
}

func (n *namespace) has(name string) bool { return !n.values[name].IsAbsent() }

// annotation is `name: text` in the body of a class. The text is never evaluated.
type annotation struct{ name, text string }

// MemberKind says what an attribute of a class gives when it is read through an instance.
type MemberKind uint8

// The kinds.
const (
	NoMember             MemberKind = iota
	DataMember                      // the value itself
	MethodMember                    // the function, or the cache of one, bound to the instance
	StaticMember                    // the function
	ClassMember                     // the function, bound to the class
	PropertyMember                  // what the function gives
	CachedPropertyMember            // the same, which the instance then keeps
	GeneratedMember                 // a method in Go that dataclass, total_ordering or an enum supplies
	BuiltinMember                   // a special method of object, tuple or an exception
)

// Member is an attribute of a class.
type Member struct {
	Kind     MemberKind
	Value    Value // as the class holds it
	Function Value // what is called, without any staticmethod, classmethod or property around it
	Owner    *Type // the class or the base that holds it
}

// memberOf classifies a value that a class holds.
func memberOf(owner *Type, v Value) Member {
	m := Member{Kind: DataMember, Value: v, Owner: owner}
	switch {
	case v.Kind() == KindFunction || v.Type().Binds:
		m.Kind, m.Function = MethodMember, v
	case methodClass.Of(v) != nil && methodClass.Of(v).self.IsAbsent():
		m.Kind, m.Function = GeneratedMember, v
	case staticMethodClass.Of(v) != nil:
		m.Kind, m.Function = StaticMember, *staticMethodClass.Of(v)
	case classMethodClass.Of(v) != nil:
		m.Kind, m.Function = ClassMember, *classMethodClass.Of(v)
	case propertyClass.Of(v) != nil:
		m.Kind, m.Function = PropertyMember, propertyClass.Of(v).get
	case cachedPropertyClass.Of(v) != nil:
		m.Kind, m.Function = CachedPropertyMember, *cachedPropertyClass.Of(v)
	}
	return m
}

// isDefined reports whether there is a member, other than what object, tuple or an exception does anyway.
func (m *Member) isDefined() bool { return m.Kind != NoMember && m.Kind != BuiltinMember }

// takesInstance reports whether a call through an instance is one of Function, with the instance first.
func (m *Member) takesInstance() bool { return m.Kind == MethodMember || m.Kind >= GeneratedMember }

// attribute is all that a class knows of one name. It is kept up to date and never moves, so compiled code that has
// met the class before needs no lookup.
type attribute struct {
	Member
	name string
	slot int // where an instance keeps it, or noSlot
}

// noSlot is beyond the slots of any instance.
const noSlot = math.MaxInt

func (c *UserClass) attribute(name string) *attribute {
	a := c.attributes[name]
	if a == nil {
		a = &attribute{Member: lookupIn(c.typ.mro, name), name: name, slot: noSlot}
		c.attributes[name] = a
	}
	return a
}

// slotFor gives an attribute a slot in the instances, if it has none yet.
func (c *UserClass) slotFor(a *attribute) int {
	if a.slot == noSlot {
		a.slot = len(c.slotNames)
		c.slotNames = append(c.slotNames, a.name)
	}
	return a.slot
}

// Lookup finds an attribute in the class or in its bases, in Python's order.
func (c *UserClass) Lookup(name string) Member { return c.attribute(name).Member }

// LookupAfter is Lookup among the bases that come after a given one, as super does it.
func (c *UserClass) LookupAfter(base *Type, name string) Member {
	return lookupIn(c.typ.mro[slices.Index(c.typ.mro, base)+1:], name)
}

func lookupIn(bases []*Type, name string) Member {
	for _, base := range bases {
		if base.User == nil {
			if m := base.inheritable(name); m.Kind != NoMember {
				return m
			}
		} else if v := base.User.own.values[name]; !v.IsAbsent() {
			return memberOf(base, v)
		}
	}
	return Member{}
}

// Members gives the names and the values that the class itself holds, in order.
func (c *UserClass) Members() (names []string, values []Value) {
	for _, name := range c.own.names {
		values = append(values, c.own.values[name])
	}
	return slices.Clone(c.own.names), values
}

// Bases gives the class and all its bases, in the order of lookup. The slice must not be changed.
func (c *UserClass) Bases() []*Type { return c.typ.mro }

// set assigns an attribute of the class or, given the zero Value, deletes it.
func (c *UserClass) set(name string, v Value) {
	c.own.set(name, v)
	c.refresh(name)
}

// generate gives the class a method that is written in Go.
func (c *UserClass) generate(name, signature string, fn func(t *Thread, args []Value) Value) {
	builtin := Define(c.typ.Name+"."+name, signature, fn)
	c.set(name, methodClass.Make(method{builtin: builtin, owner: c.typ}))
}

// refresh brings the class and its subclasses up to date after a change of one name.
func (c *UserClass) refresh(name string) {
	if a := c.attributes[name]; a != nil {
		a.Member = lookupIn(c.typ.mro, name)
	}
	if isSpecial(name) {
		c.fillSlots()
	}
	for _, subclass := range c.subclasses {
		subclass.refresh(name)
	}
}

// thread gives the one that runs the class's methods, for the slots that are given none.
func (c *UserClass) thread() *Thread { return &c.module.thread }
