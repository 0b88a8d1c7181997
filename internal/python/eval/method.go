package eval

import "strings"

// method is a method as a value. It is bound to an instance, as "a".upper is, unless self is absent, as in str.upper.
type method struct {
	builtin *Builtin
	owner   *Type // the type through which it was found
	self    Value
}

// related reports whether two methods were found through one type, or through a type and its base.
func (m *method) related(other *method) bool {
	return m.owner.IsSubtype(other.owner) || other.owner.IsSubtype(m.owner)
}

var methodClass = &Class[method]{Type{Name: "builtin_function_or_method"}}

func init() {
	methodClass.Call = callMethod
	methodClass.Compare = compareMethods
	methodClass.Attr = methodAttr
}

func callMethod(t *Thread, self Value, args []Value, names []string) Value {
	m := methodClass.Of(self)
	base := len(t.args)
	hasPositional := len(args) > len(names)
	switch {
	case !m.self.IsAbsent():
		t.args = append(t.args, m.self)
	case !hasPositional || !args[0].Type().IsSubtype(m.owner):
		panic(Raise(TypeError, "the first argument of %s.%s must be a %[1]s", m.owner.Name, m.builtin.Name))
	}
	t.args = append(t.args, args...)
	// In CPython, dict.pop(ordered, key) leaves the key in the OrderedDict's own record of its order.
	receiver := t.args[base]
	if m.owner == DictType && receiver.Type().Ordered && strings.HasPrefix(m.builtin.Name, "pop") {
		panic(Refuse("dict.%s would break an OrderedDict", m.builtin.Name).Fixf("call its own method"))
	}
	return t.callBuiltin(m.builtin, withInstance, base, names)
}

func compareMethods(_ *Thread, op Op, self, other Value) (equal, ok bool) {
	a, b := methodClass.Of(self), methodClass.Of(other)
	if op != Eq || b == nil {
		return false, false
	}
	return a.builtin == b.builtin && a.related(b) && Identical(a.self, b.self), true
}

func methodAttr(_ *Thread, self Value, name string) Value {
	if name == "__name__" {
		return Str(methodClass.Of(self).builtin.Name)
	}
	return Value{}
}
