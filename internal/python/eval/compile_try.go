package eval

import (
	"slices"

	"github.com/grundy-dev/grundy/internal/python/syntax"
)

func (c *compiler) raise(n *syntax.Raise) stmt {
	value, cause, at := c.optional(n.Exc, Value{}), c.optional(n.Cause, None), c.site(n)
	return func(f *frame) flow {
		v, from := value(f), cause(f)
		f.at = at
		if v.IsAbsent() && f.t.handling != nil {
			panic(f.t.handling)
		}
		if v.IsAbsent() {
			panic(Raise(RuntimeError, "No active exception to reraise"))
		}
		if isExceptionType(v) {
			v = f.t.Call(v)
		}
		if !from.IsNone() && !isExceptionType(from) && asException(from) == nil {
			panic(Raise(TypeError, "exception causes must derive from BaseException"))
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
	outer := c.importMayFail
	c.importMayFail = outer || slices.ContainsFunc(n.Handlers, catchesImportError)
	body := c.block(n.Body)
	c.importMayFail = outer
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
			how, raised := attempt(f.t, f, body)
			if how == suspended {
				return how
			}
			f.slots[pending], f.slots[result] = Int(int64(how)), f.result
			if raised != nil {
				f.slots[pending] = raised.value()
			}
		}
		outer := f.t.handling
		if raised := asException(f.slots[pending]); raised != nil {
			f.t.handling = raised
		}
		how := final(f)
		f.t.handling = outer
		if how != onward {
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
func attempt(t *Thread, f *frame, body stmt) (how flow, raised *Exception) {
	innermost, iterating := f, t.module.iterating
	raised = t.protect(func() {
		defer func() { innermost = t.top }()
		how = body(f)
	})
	if raised == nil {
		return how, nil
	}
	if raised.Type == StopIteration {
		raised = strayStop(raised, innermost, f, t.module.iterating != iterating)
	}
	t.module.iterating = iterating
	if raised.fatal != nil {
		panic(raised)
	}
	return how, raised
}

// strayStop gives what a StopIteration has become on its way from the frame that raised it to the one that
// catches it. Leaving a generator makes it a RuntimeError. In CPython it would have ended any other iterator
// that it left, and it is too late for that.
func strayStop(stop *Exception, from, to *frame, leftIterator bool) *Exception {
	became := stop
	for f := from; f != to; f = f.caller {
		if f.gen != nil && !f.gen.inConsumer() {
			became = Raise(RuntimeError, "generator raised StopIteration")
		}
	}
	if leftIterator {
		became = Refuse("StopIteration cannot be used to end an iterator in rules")
	}
	became.trace, became.fix = stop.trace, stop.fix
	return became
}

func isExceptionType(v Value) bool {
	return v.Kind() == KindType && v.AsType().IsSubtype(baseException)
}

// catches reports whether what follows an except, a type or a tuple of them, takes an exception.
func catches(types Value, raised *Exception) bool {
	each := []Value{types}
	if types.Kind() == KindTuple {
		each = types.tuple()
	}
	for _, typ := range each {
		if !isExceptionType(typ) {
			panic(Raise(TypeError, "catching classes that do not inherit from BaseException is not allowed"))
		}
	}
	return isSubclass(raised.Type, types)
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
			how, raised := attempt(f.t, f, body)
			if how != onward {
				return how
			}
			f.slots[stage].n = inElse
			if raised != nil {
				i := 0
				for i < len(handlers) && !catches(handlers[i].catches(f), raised) {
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
		how, raised := attempt(f.t, f, h.body)
		f.t.handling = outer
		if how != suspended {
			h.store(f, Value{})
		}
		if raised != nil {
			panic(raised)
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
