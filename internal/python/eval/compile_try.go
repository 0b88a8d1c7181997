package eval

import "github.com/grundy-dev/grundy/internal/python/syntax"

func (c *compiler) raise(n *syntax.Raise) stmt {
	value, at := c.optional(n.Exc, Value{}), c.site(n)
	return func(f *frame) flow {
		v := value(f)
		if f.at = at; v.IsAbsent() && f.t.handling != nil {
			panic(f.t.handling)
		} else if v.IsAbsent() {
			panic(Raise(RuntimeError, "No active exception to reraise"))
		} else if v.Kind() == KindType && v.AsType().IsSubtype(baseException) {
			v = f.t.Call(v)
		}
		if e := asException(v); e != nil {
			panic(e)
		}
		panic(Raise(TypeError, "exceptions must derive from BaseException").Fixf(`write raise ValueError("...")`))
	}
}

func (c *compiler) try(n *syntax.Try) stmt {
	if n.IsStar {
		return discard(c.refused(n, "except*", "write a plain except"))
	}
	defer func(outer bool) { c.guarded = outer }(c.guarded)
	c.guarded = true
	body := c.block(n.Body)
	if n.Handlers != nil {
		body = c.handlers(n, body)
	}
	if n.FinalBody == nil {
		return body
	}
	final, suspends := c.block(n.FinalBody), c.suspends(n)
	pending, result := c.temporary(), c.temporary() // how the body ended, and with what
	return func(f *frame) flow {
		if !suspends || !f.gen.resuming || f.slots[pending].IsAbsent() {
			f.slots[pending] = Value{}
			how, raised := attempt(f, body)
			if how == suspended {
				return how
			}
			if f.slots[pending], f.slots[result] = Int(int64(how)), f.result; raised != nil {
				f.slots[pending] = raised.value()
			}
		}
		if how := final(f); how != onward {
			return how
		}
		if raised := asException(f.slots[pending]); raised != nil {
			panic(raised)
		}
		f.result = f.slots[result]
		return flow(f.slots[pending].n)
	}
}

// attempt runs a statement, and catches what Python code may catch.
func attempt(f *frame, body stmt) (how flow, raised *Exception) {
	if raised = f.t.protect(func() { how = body(f) }); raised != nil && raised.fatal != nil {
		panic(raised)
	}
	return how, raised
}

func (c *compiler) handlers(n *syntax.Try, body stmt) stmt {
	type handler struct {
		catches expr
		store   setter
		body    stmt
	}
	handlers := make([]handler, len(n.Handlers))
	for i, h := range n.Handlers {
		handlers[i] = handler{c.optional(h.Type, baseException.Value()), c.capturing(h.Name), c.block(h.Body)}
	}
	const inBody, inElse = -2, -1 // or the index of a handler
	orElse, suspends, stage, caught := c.block(n.OrElse), c.suspends(n), c.temporary(), c.temporary()
	return func(f *frame) flow {
		if !suspends || !f.gen.resuming || f.slots[stage].n == inBody {
			f.slots[stage].n = inBody
			how, raised := attempt(f, body)
			if how != onward {
				return how
			}
			if f.slots[stage].n = inElse; raised != nil {
				i := 0
				for i < len(handlers) && !isSubclass(raised.Type, handlers[i].catches(f)) {
					i++
				}
				if i == len(handlers) {
					panic(raised)
				}
				f.slots[stage].n, f.slots[caught] = int64(i), raised.value()
				handlers[i].store(f, raised.value())
			}
		}
		if f.slots[stage].n == inElse {
			return orElse(f)
		}
		h, outer := handlers[f.slots[stage].n], f.t.handling
		f.t.handling = asException(f.slots[caught])
		how := h.body(f)
		if f.t.handling = outer; how != suspended {
			h.store(f, Value{})
		}
		return how
	}
}

// capturing stores to a name that may be empty.
func (c *compiler) capturing(name string) setter {
	if name == "" {
		return func(*frame, Value) {}
	}
	return c.store(name)
}
