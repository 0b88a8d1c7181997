package eval

import (
	"slices"
	"strings"
)

// object is an instance of a UserClass, unless that is a named tuple. An Exception and an enumMember begin as it does.
type object struct {
	typ *Type
	instanceState
}

// instanceState is the attributes of an instance.
type instanceState struct {
	slots  []Value // see attribute.slot; there may be fewer than the class has, and any may be absent
	serial int64   // stands in for its address as a hash; 0 until it is first hashed
}

func (v Value) object() *object { return (*object)(v.p) }

// newObject makes an instance with no attributes.
func (c *UserClass) newObject() *object {
	t := c.thread()
	o := t.slabs.objects.one(t)
	o.typ = c.typ
	o.slots = t.NewItems(len(c.slotNames))
	return o
}

func (o *object) value() Value { return pointerValue(KindObject, o) }

// get gives an attribute that the instance itself has, or the zero Value.
func (o *object) get(a *attribute) Value {
	if a.slot < len(o.slots) {
		return o.slots[a.slot]
	}
	return Value{}
}

// put stores an attribute, with no regard to properties or __setattr__.
func (o *object) put(a *attribute, v Value) {
	if a.slot >= len(o.slots) {
		slot := o.typ.User.slotFor(a)
		o.slots = append(o.slots, make([]Value, slot+1-len(o.slots))...)
	}
	o.slots[a.slot] = v
}

// identityHash numbers the instances as they are hashed, since addresses would differ from run to run.
func identityHash(_ *Thread, self Value) int64 {
	o := self.object()
	if o.serial == 0 {
		module := o.typ.User.module
		module.hashed++
		o.serial = module.hashed
	}
	return o.serial
}

// instantiate is a call of a class.
func (t *Thread) instantiate(c *UserClass, args []Value, names []string) Value {
	if c.enum != nil {
		return t.callEnum(c.typ, args, names)
	}
	var self Value
	if c.construct.isDefined() {
		construct := t.bindMember(&c.construct.Member, Value{}, c.typ)
		self = t.callWithFirst(construct, c.typ.Value(), args, names)
		if !self.Type().IsSubtype(c.typ) {
			return self
		}
		c = self.Type().User
	} else {
		self = t.allocate(c, args, names)
	}
	switch {
	case c.initialise.isDefined():
		if result := t.callMemberNamed(&c.initialise.Member, self, args, names); !result.IsNone() {
			panic(Raise(TypeError, "__init__() should return None, not '%s'", result.TypeName()))
		}
	case c.typ.IsSubtype(baseException):
		if len(names) > 0 {
			panic(Raise(TypeError, "%s() takes no keyword arguments", c.typ.Name))
		}
		asException(self).args = slices.Clone(args)
	case len(args) > 0 && c.typ.Base == nil && !c.construct.isDefined():
		panic(Raise(TypeError, "%s() takes no arguments", c.typ.Name).Fixf("give it an __init__, or use @dataclass"))
	}
	return self
}

// allocate is the __new__ that a class inherits from object, an exception or a named tuple.
func (t *Thread) allocate(c *UserClass, args []Value, names []string) Value {
	base := c.typ.Base
	switch {
	case base != nil && base.IsSubtype(TupleType):
		return TupleOfType(c.typ, t.CallNamed(base.Value(), args, names).tuple())
	case base != nil:
		return RaiseWith(c.typ, slices.Clone(args[:len(args)-len(names)])...).value()
	case len(c.abstract) > 0:
		missing := strings.Join(c.abstract, ", ")
		panic(Raise(TypeError, "Can't instantiate abstract class %s with abstract methods %s", c.typ.Name, missing))
	case c.protocol && !c.own.has("__init__"):
		panic(Raise(TypeError, "Protocols cannot be instantiated"))
	}
	return c.newObject().value()
}

// callWithFirst calls a function with one more argument in front.
func (t *Thread) callWithFirst(fn, first Value, args []Value, names []string) Value {
	base := len(t.args)
	t.args = append(t.args, first)
	t.args = append(t.args, args...)
	if m := methodClass.Of(fn); m != nil && m.self.IsAbsent() && m.owner.User != nil && m.owner == first.Type() {
		return t.callBuiltin(m.builtin, withInstance, base, names) // as for the methods of a dataclass
	}
	return t.callWatched(fn, base, names)
}

// callMember calls a member of an instance's class, as Python calls a special method.
func (t *Thread) callMember(m *Member, self Value, args ...Value) Value {
	return t.callMemberNamed(m, self, args, nil)
}

func (t *Thread) callMemberNamed(m *Member, self Value, args []Value, names []string) Value {
	if m.takesInstance() {
		return t.callWithFirst(m.Function, self, args, names)
	}
	return t.CallNamed(t.bindMember(m, self, self.Type()), args, names)
}

// catching runs work, and reports whether it raised an exception of a given type. Any other goes on.
func (t *Thread) catching(typ *Type, work func()) bool {
	_, raised := attempt(t, t.top, func(*frame) flow {
		work()
		return onward
	})
	if raised != nil && !raised.Type.IsSubtype(typ) {
		panic(raised)
	}
	return raised != nil
}
