package eval

import (
	"slices"
	"strings"
)

// The attributes of user classes and of their instances.

// objectSpecials are the special names that CPython may give any instance of a class, or any dataclass or enum.
var objectSpecials = strings.Fields(`__annotations__ __dict__ __dir__ __getattribute__ __getstate__ __init_subclass__
	__reduce__ __reduce_ex__ __sizeof__ __subclasshook__ __weakref__ __abstractmethods__ __dataclass_fields__
	__dataclass_params__ __orig_bases__ __orig_class__ __parameters__ __class_getitem__ __slots__ __objclass__
	__setstate__ __copy__ __deepcopy__`)

// bindMember gives what a member is when it is read through an instance or, if self is absent, through a class.
func (t *Thread) bindMember(m *Member, self Value, class *Type) Value {
	switch {
	case m.Kind == StaticMember:
		return m.Function
	case m.Kind == ClassMember:
		return boundClass.Make(bound{m.Function, class.Value()})
	case m.Kind == DataMember || self.IsAbsent():
		return m.Value
	case m.takesInstance():
		return boundClass.MakeIn(t, bound{m.Function, self})
	case !m.Function.Given():
		panic(Raise(AttributeError, "a property of '%s' object has no getter", class.Name))
	}
	return t.Call(m.Function, self)
}

// instanceAttr gives an attribute of an instance of a user class, or the zero Value.
func (t *Thread) instanceAttr(self Value, c *UserClass, a *attribute) (found Value) {
	if !c.getAttr.isDefined() {
		return t.usualAttr(self, c, a)
	}
	t.catching(AttributeError, func() { found = t.usualAttr(self, c, a) })
	if found.IsAbsent() {
		return t.callMember(&c.getAttr.Member, self, Str(a.name))
	}
	return found
}

// usualAttr is instanceAttr without __getattr__.
func (t *Thread) usualAttr(self Value, c *UserClass, a *attribute) Value {
	isObject := self.Kind() == KindObject
	if isObject && a.Kind != PropertyMember {
		if v := self.object().get(a); !v.IsAbsent() {
			return v
		}
	}
	switch a.Kind {
	case NoMember:
		return t.inheritedAttr(self, c, a.name)
	case CachedPropertyMember:
		c.checkOpen(self, a.name)
		v := t.Call(a.Function, self)
		self.object().put(a, v)
		return v
	}
	return t.bindMember(&a.Member, self, c.typ)
}

// checkOpen checks that an instance can keep the value of a cached_property.
func (c *UserClass) checkOpen(self Value, name string) {
	if c.closed {
		panic(Raise(TypeError, "No '__dict__' attribute on '%s' instance to cache '%s' property.", c.typ.Name, name))
	}
	if self.Kind() != KindObject {
		panic(Refuse("a named tuple cannot keep a cached_property in rules").Fixf("use @property"))
	}
}

// inheritedAttr gives an attribute that an instance has from a base that is written in Go, or the zero Value.
func (t *Thread) inheritedAttr(self Value, c *UserClass, name string) Value {
	switch {
	case name == "__class__":
		return c.typ.Value()
	case name == "__module__":
		return Str(c.typ.Module)
	case c.typ.Base != nil:
		return t.builtinAttr(self, name)
	case c.enum != nil && c.enum.mixin != nil:
		return t.attr(self.Plain(), name)
	case slices.Contains(objectSpecials, name) || c.enum != nil && isSunder(name):
		panic(lackedObjectAttribute(c.typ, name))
	}
	return Value{}
}

func lackedObjectAttribute(typ *Type, name string) *Exception {
	e := Refuse("%s.%s cannot be used in rules", typ.Name, name)
	return e.Fixf("name each attribute, or use getattr, copy.copy or dataclasses.asdict")
}

// optionalAttr is attr for hasattr and its like, which take an AttributeError from a property as absence.
func (t *Thread) optionalAttr(v Value, name string) (found Value) {
	if v.Type().User == nil {
		return t.attr(v, name)
	}
	t.catching(AttributeError, func() { found = t.attr(v, name) })
	return found
}

// classAttr gives an attribute of a user class itself, or the zero Value.
func (t *Thread) classAttr(c *UserClass, name string) Value {
	a := c.attribute(name)
	switch {
	case slices.Contains(c.allowed, name):
		panic(Refuse("%s.%s is a slot, which cannot be read from the class in rules", c.typ.Name, name).
			Fixf("read it from an instance"))
	case a.Kind != NoMember:
		return t.bindMember(&a.Member, Value{}, c.typ)
	case name == "__qualname__":
		return Str(c.qualifiedName)
	case name == "__module__":
		return Str(c.typ.Module)
	case c.enum != nil && name == "__members__":
		return c.enum.byName.Copy(t).Value()
	case c.enum != nil && (isSunder(name) || c.enum.mixin != nil && c.enum.mixin.method(name) != nil):
		panic(lackedObjectAttribute(c.typ, name))
	}
	return Value{}
}

// setInstanceAttr is self.name = v, for an instance of a user class.
func (t *Thread) setInstanceAttr(self Value, c *UserClass, a *attribute, v Value) {
	if c.setAttr.isDefined() {
		t.callMember(&c.setAttr.Member, self, Str(a.name), v)
		return
	}
	t.setUsually(self, c, a, v)
}

// setUsually is object.__setattr__.
func (t *Thread) setUsually(self Value, c *UserClass, a *attribute, v Value) {
	if a.Kind == PropertyMember {
		set := propertyClass.Of(a.Value).set
		if !set.Given() {
			panic(Raise(AttributeError, "property '%s' of '%s' object has no setter", a.name, c.typ.Name))
		}
		t.Call(set, self, v)
		return
	}
	if a.slot == noSlot || c.enum != nil { // otherwise the name has passed these checks before
		c.checkAssignable(self, a.name)
	}
	self.object().put(a, v)
}

// checkAssignable raises or refuses unless an instance can hold an attribute.
func (c *UserClass) checkAssignable(self Value, name string) {
	isTuple := self.Kind() == KindTuple
	switch {
	case isTuple && slices.Contains(c.typ.AttrNames, name):
		panic(Raise(AttributeError, "can't set attribute").Fixf("make a changed copy, with _replace(%s=...)", name))
	case c.enum != nil && (name == "name" || name == "value"):
		panic(Raise(AttributeError, "<enum '%s'> cannot set attribute '%s'", c.typ.Name, name))
	case c.closed && !slices.Contains(c.allowed, name):
		panic(Raise(AttributeError, "'%s' object has no attribute '%s'", c.typ.Name, name))
	case isTuple, name == "__class__", name == "__dict__", c.enum != nil && isSunder(name),
		name == "args" && c.typ.IsSubtype(baseException):
		panic(Refuse("the attribute '%s' of a '%s' object cannot be assigned in rules", name, c.typ.Name).
			Fixf("keep the value elsewhere"))
	}
}

// setClassAttr is the SetAttr of types. Given the zero Value, it deletes.
func setClassAttr(_ *Thread, self Value, name string, v Value) bool {
	c := self.AsType().User
	if c == nil || slices.Contains(c.allowed, name) {
		return false
	}
	if c.enum != nil && c.enum.names[name] {
		panic(Raise(AttributeError, "cannot reassign member '%s'", name))
	}
	if cachedPropertyClass.Of(v) != nil {
		panic(Raise(TypeError, "a cached_property must be made in the body of its class"))
	}
	c.checkMember(name, v)
	c.set(name, v)
	return true
}

// delAttr is Python's del v.name.
func (t *Thread) delAttr(v Value, name string) {
	switch c := v.Type().User; {
	case c != nil:
		t.callMember(&c.attribute("__delattr__").Member, v, Str(name))
	case v.Kind() == KindType && v.AsType().User != nil && v.AsType().User.own.has(name):
		setClassAttr(t, v, name, Value{})
	default:
		panic(Refuse("deleting this attribute cannot be used in rules").Fixf("assign None to it"))
	}
}

// deleteUsually is object.__delattr__.
func (t *Thread) deleteUsually(self Value, c *UserClass, a *attribute) {
	if a.Kind == PropertyMember && propertyClass.Of(a.Value).remove.Given() {
		t.Call(propertyClass.Of(a.Value).remove, self)
		return
	}
	if a.Kind == PropertyMember || self.Kind() != KindObject || self.object().get(a).IsAbsent() {
		panic(Raise(AttributeError, "'%s' object has no attribute '%s' to delete", c.typ.Name, a.name))
	}
	c.checkAssignable(self, a.name)
	self.object().put(a, Value{})
}

// knownNames lists the attributes that a misspelt one may have been meant as.
func (c *UserClass) knownNames() []string {
	names := slices.Clone(c.slotNames)
	for _, base := range c.typ.mro {
		if base.User != nil {
			names = append(names, base.User.own.names...)
		}
	}
	return names
}
