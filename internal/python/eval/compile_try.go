package eval

import (
	"slices"

	"github.com/grundy-dev/grundy/internal/python/syntax"
)

func (c *compiler) raise(n *syntax.Raise) stmt {
	value := c.optional(n.Exc, Value{})
	cause := c.optional(n.Cause, None)
	at := c.site(n)
	return func(f *frame) flow {
		v := value(f)
		from := cause(f)
		f.at = at
		panic(f.t.toRaise(v, from))
	}
}

// toRaise gives the exception for `raise v from cause`. v is absent for a bare raise. The cause is only checked.
func (t *Thread) toRaise(v, cause Value) *Exception {
	if v.IsAbsent() {
		if t.handling == nil {
			return Raise(RuntimeError, "No active exception to reraise")
		}
		return t.handling
	}
	if isExceptionType(v) {
		v = t.Call(v)
	}
	if !cause.IsNone() && !isExceptionType(cause) && asException(cause) == nil {
		return Raise(TypeError, "exception causes must derive from BaseException")
	}
	if e := asException(v); e != nil {
		return e
	}
	return Raise(TypeError, "exceptions must derive from BaseException").Fixf(`write raise ValueError("...")`)
}

func (c *compiler) try(n *syntax.Try) stmt {
	if n.IsStar {
		return discard(c.refused(n, "except*", "write a plain except"))
	}
	wasInTry := c.inTry
	c.inTry = true
	compiled := c.tryBody(n)
	if n.Handlers != nil {
		compiled = c.withHandlers(n, compiled)
	}
	if n.FinalBody != nil {
		compiled = c.withFinally(n, compiled)
	}
	c.inTry = wasInTry
	return compiled
}

func (c *compiler) tryBody(n *syntax.Try) stmt {
	outer := c.importMayFail
	c.importMayFail = outer || slices.ContainsFunc(n.Handlers, catchesImportError)
	body := c.block(n.Body)
	c.importMayFail = outer
	return body
}

// handler is a compiled except clause.
type handler struct {
	types expr   // what follows except
	store setter // of the name after as
	body  stmt
}

// withHandlers wraps the body of a try in its except and else clauses.
func (c *compiler) withHandlers(n *syntax.Try, body stmt) stmt {
	handlers := make([]handler, len(n.Handlers))
	for i, h := range n.Handlers {
		handlers[i] = handler{c.optional(h.Type, baseException.Value()), c.capturing(h.Name), c.block(h.Body)}
	}
	orElse := c.block(n.OrElse)
	suspends := c.suspends(n)
	const inBody, inElse = -2, -1
	stage := c.temporary()  // which part is at work: inBody, inElse or the index of a handler
	caught := c.temporary() // the exception that a handler has
	return func(f *frame) flow {
		resumingClause := suspends && f.gen.resuming && f.mark(stage) != inBody
		if !resumingClause {
			f.setMark(stage, inBody)
			how, raised := attempt(f.t, f, body)
			if how != onward {
				return how
			}
			f.setMark(stage, inElse)
			if raised != nil {
				i := chooseHandler(f, handlers, raised)
				f.setMark(stage, i)
				f.slots[caught] = raised.value()
				handlers[i].store(f, raised.value())
			}
		}
		if f.mark(stage) == inElse {
			return orElse(f)
		}
		return handlers[f.mark(stage)].run(f, asException(f.slots[caught]))
	}
}

// chooseHandler gives the index of the first handler that takes an exception. If none does, it raises it again.
func chooseHandler(f *frame, handlers []handler, raised *Exception) int {
	for i, h := range handlers {
		if catches(h.types(f), raised) {
			return i
		}
	}
	panic(raised)
}

// run runs the handler's body. However that ends, Python then unbinds the name after as.
func (h *handler) run(f *frame, caught *Exception) flow {
	outer := f.t.handling
	f.t.handling = caught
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

// withFinally wraps the rest of a try in its finally clause.
func (c *compiler) withFinally(n *syntax.Try, body stmt) stmt {
	final := c.block(n.FinalBody)
	suspends := c.suspends(n)
	ending := c.temporary() // how the body ended: a flow as an int, or an exception; absent until it has
	result := c.temporary() // what it returned, which the clause might overwrite in the frame
	return func(f *frame) flow {
		resumingClause := suspends && f.gen.resuming && !f.slots[ending].IsAbsent()
		if !resumingClause {
			f.slots[ending] = Value{}
			how, raised := attempt(f.t, f, body)
			if how == suspended {
				return how
			}
			f.slots[ending] = Int(int64(how))
			if raised != nil {
				f.slots[ending] = raised.value()
			}
			f.slots[result] = f.result
		}
		pending := asException(f.slots[ending])
		outer := f.t.handling
		if pending != nil {
			f.t.handling = pending
		}
		how := final(f)
		f.t.handling = outer
		if how != onward { // a break or a return in the clause overrides how the body ended
			return how
		}
		if pending != nil {
			panic(pending)
		}
		f.result = f.slots[result]
		return flow(f.slots[ending].Int())
	}
}

// attempt runs a statement, and catches what Python code may catch.
func attempt(t *Thread, f *frame, body stmt) (how flow, raised *Exception) {
	innermost := f
	iterating := t.module.iterating
	raised = t.protect(func() {
		defer func() { innermost = t.top }() // before protect unwinds the frames
		how = body(f)
	})
	if raised == nil {
		return how, nil
	}
	if raised.Type == StopIteration {
		leftIterator := t.module.iterating != iterating
		raised = strayStop(raised, innermost, f, leftIterator)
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
