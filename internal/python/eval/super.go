package eval

// super is what super(after, self) gives. self is an instance, or a class in a classmethod or __new__.
type super struct {
	after *Type
	self  Value
}

var superClass = &Class[super]{Type{Name: "super"}}

func init() {
	superClass.New = Define("super", "type=, object=, /", func(_ *Thread, args []Value) Value {
		if args[1].IsAbsent() {
			panic(Refuse("super() cannot be used here in rules").
				Fixf("call it directly within a method, or write super(TheClass, self)"))
		}
		return newSuper(args[0], args[1])
	})
	superClass.Attr = superAttr
}

func newSuper(after, self Value) Value {
	mustBeUserClass(after, "super")
	s := super{after.AsType(), self}
	if !s.class().IsSubtype(s.after) {
		panic(Raise(TypeError, "super(type, obj): obj must be an instance or subtype of type"))
	}
	return superClass.Make(s)
}

// class gives the one whose bases are searched.
func (s *super) class() *Type {
	if s.self.Kind() == KindType {
		return s.self.AsType()
	}
	return s.self.Type()
}

func superAttr(t *Thread, self Value, name string) Value {
	s := superClass.Of(self)
	class := s.class()
	instance := s.self
	if instance.Kind() == KindType {
		instance = Value{}
	}
	m := class.User.LookupAfter(s.after, name)
	switch {
	case name == "__new__" && m.Kind == BuiltinMember:
		return m.Value
	case m.Kind != NoMember && m.Kind != CachedPropertyMember:
		return t.bindMember(&m, instance, class)
	case m.Kind == NoMember && class.Base == nil && class.User.enum == nil && !isSpecial(name):
		return Value{}
	case m.Kind == NoMember && class.method(name) != nil && !instance.IsAbsent():
		return methodClass.Make(method{builtin: class.method(name), owner: class, self: instance})
	}
	panic(Refuse("super().%s cannot be used in rules", name).Fixf("write out what it does"))
}
