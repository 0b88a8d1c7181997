package eval

import "github.com/grundy-dev/grundy/internal/python/syntax"

// callMethod evaluates some positional arguments, and calls a function on an instance and them.
func (f *frame) callMethod(at site, fn, self Value, args []operand) Value {
	t := f.t
	if fn.Kind() == KindFunction && fn.Function().fillsExactly(1+len(args)) {
		inner := t.newFrame(fn.Function().code)
		inner.slots[0] = self
		for i, arg := range args {
			inner.slots[1+i] = arg.get(f)
		}
		f.at = at
		return t.enter(fn.Function(), inner)
	}
	base := len(t.args)
	t.args = append(t.args, self)
	f.push(args)
	f.at = at
	return t.callPushed(fn, base, nil)
}

// callBuiltinMethod is callMethod for one that is written in Go.
func (f *frame) callBuiltinMethod(at site, method *Builtin, self Value, args []operand) Value {
	t := f.t
	base := len(t.args)
	if len(args) == 1 && method.ofTwo != nil {
		a := args[0].get(f)
		f.at = at
		if result := method.ofTwo(t, self, a); !result.IsAbsent() {
			return result
		}
		t.args = append(t.args, self, a)
	} else {
		t.args = append(t.args, self)
		f.push(args)
		f.at = at
	}
	return t.callBuiltin(method, withInstance, base, nil)
}

// methodOf gives the function that a user class has as a method, unless an instance might have its own of that name.
func (cache *attributeCache) methodOf() (function Value, found bool) {
	a := cache.attribute
	if a == nil || a.slot != noSlot || a.Kind != MethodMember {
		return Value{}, false
	}
	return a.Function, true
}

// methodCall compiles object.name(...). It makes no bound method.
func (c *compiler) methodCall(n *syntax.Call, callee *syntax.Attribute) expr {
	owner := c.operand(callee.Value)
	at, attributeAt := c.site(n), c.site(callee)
	cache := &attributeCache{name: callee.Attr}
	if !isPlainCall(n) {
		return generalMethodCall(owner, cache, c.arguments(n), at, attributeAt)
	}
	args := c.operands(n.Args)
	return func(f *frame) Value {
		object := owner.get(f)
		if typ := object.Type(); typ != cache.typ {
			cache.learn(typ)
		}
		if cache.method != nil {
			return f.callBuiltinMethod(at, cache.method, object, args)
		}
		if function, found := cache.methodOf(); found {
			return f.callMethod(at, function, object, args)
		}
		f.at = attributeAt
		return f.call(at, cache.get(f.t, object), args)
	}
}

// generalMethodCall is methodCall with keywords or stars.
func generalMethodCall(
	owner operand, cache *attributeCache, arguments func(*frame) []string, at, attributeAt site,
) expr {
	return func(f *frame) Value {
		t := f.t
		object := owner.get(f)
		if typ := object.Type(); typ != cache.typ {
			cache.learn(typ)
		}
		base := len(t.args)
		method := cache.method // a copy, since the arguments may come through here again
		fn, found := cache.methodOf()
		if method != nil || found {
			t.args = append(t.args, object)
		} else {
			f.at = attributeAt
			fn = cache.get(t, object)
		}
		names := arguments(f)
		f.at = at
		if method != nil {
			return t.callBuiltin(method, withInstance, base, names)
		}
		return t.callPushed(fn, base, names)
	}
}
