package eval

// What a class holds to make a function a property or another kind of method, and a method bound to its instance.

// property has its three functions, each of which may be absent or None.
type property struct{ get, set, remove Value }

// bound is a function that gets self as its first argument.
type bound struct{ function, self Value }

var (
	propertyClass       = &Class[property]{Type{Name: "property"}}
	cachedPropertyClass = &Class[Value]{Type{Name: "cached_property", Module: "functools"}}
	staticMethodClass   = &Class[Value]{Type{Name: "staticmethod"}}
	classMethodClass    = &Class[Value]{Type{Name: "classmethod"}}
	boundClass          = &Class[bound]{Type{Name: "method"}}
)

// CachedPropertyType is functools.cached_property.
var CachedPropertyType = &cachedPropertyClass.Type

func init() {
	propertyClass.New = Define("property", "fget=, fset=, fdel=, doc=", func(_ *Thread, args []Value) Value {
		return propertyClass.Make(property{args[0], args[1], args[2]})
	})
	propertyClass.Attr = propertyAttr
	propertyClass.Methods = []*Builtin{
		propertyWith("getter", func(p *property, function Value) { p.get = function }),
		propertyWith("setter", func(p *property, function Value) { p.set = function }),
		propertyWith("deleter", func(p *property, function Value) { p.remove = function }),
	}

	for _, class := range []*Class[Value]{cachedPropertyClass, staticMethodClass, classMethodClass} {
		class.New = Define(class.Name, "func", func(_ *Thread, args []Value) Value { return class.Make(args[0]) })
	}
	staticMethodClass.Call = func(t *Thread, self Value, args []Value, names []string) Value {
		return t.CallNamed(*staticMethodClass.Of(self), args, names)
	}

	boundClass.Call = callBound
	boundClass.Attr = boundAttr
	boundClass.Compare = compareBound
	boundClass.Copy = func(_ *Thread, self Value, item func(Value) Value) Value {
		b := boundClass.Of(self)
		return boundClass.Make(bound{b.function, item(b.self)})
	}
}

// propertyWith makes a method that gives a copy of a property, with one function replaced.
func propertyWith(name string, replace func(p *property, function Value)) *Builtin {
	return Define(name, "function, /", func(_ *Thread, args []Value) Value {
		changed := *propertyClass.Of(args[0])
		replace(&changed, args[1])
		return propertyClass.Make(changed)
	})
}

func propertyAttr(_ *Thread, self Value, name string) Value {
	p := propertyClass.Of(self)
	switch name {
	case "fget":
		return p.get.Or(None)
	case "fset":
		return p.set.Or(None)
	case "fdel":
		return p.remove.Or(None)
	}
	return Value{}
}

// Functions gives all that using a member may call: a property has up to three.
func (m Member) Functions() (functions []Value) {
	candidates := []Value{m.Function}
	if p := propertyClass.Of(m.Value); p != nil {
		candidates = []Value{p.get, p.set, p.remove}
	}
	for _, function := range candidates {
		if function.Given() {
			functions = append(functions, function)
		}
	}
	return functions
}

// BoundMethod gives the parts of a method of a user class that is bound to an instance, or to a class.
func (v Value) BoundMethod() (function, self Value, ok bool) {
	b := boundClass.Of(v)
	if b == nil {
		return Value{}, Value{}, false
	}
	return b.function, b.self, true
}

func callBound(t *Thread, self Value, args []Value, names []string) Value {
	b := boundClass.Of(self)
	return t.callWithFirst(b.function, b.self, args, names)
}

func boundAttr(t *Thread, self Value, name string) Value {
	b := boundClass.Of(self)
	switch name {
	case "__self__":
		return b.self
	case "__func__":
		return b.function
	case "__class__", "__call__":
		return Value{}
	}
	return t.attr(b.function, name)
}

func compareBound(_ *Thread, op Op, self, other Value) (equal, ok bool) {
	a, b := boundClass.Of(self), boundClass.Of(other)
	if op != Eq || b == nil {
		return false, false
	}
	return *a == *b, true
}
