package eval

import (
	"github.com/grundy-dev/grundy/internal/python/syntax"
)

func pass(*frame) flow { return onward }

// ignore is the setter that does nothing.
func ignore(*frame, Value) {}

// discard makes a statement of an expression.
//
//go:noinline
func discard(e expr) stmt {
	return func(f *frame) flow {
		e(f)
		return onward
	}
}

func (c *compiler) block(body []syntax.Stmt) stmt {
	steps := make([]stmt, len(body))
	for i, s := range body {
		steps[i] = c.stmt(s)
	}
	if len(body) < 2 || !c.suspends(body...) {
		return sequence(steps)
	}
	current := c.temporary() // the index of the statement to resume
	return func(f *frame) flow {
		i := 0
		if f.gen.resuming {
			i = f.mark(current)
		}
		for ; i < len(steps); i++ {
			if how := steps[i](f); how != onward {
				f.setMark(current, i)
				return how
			}
		}
		return onward
	}
}

// sequence runs statements in turn. It cannot be resumed in the middle, as a block can.
//
//go:noinline
func sequence(steps []stmt) stmt {
	switch len(steps) {
	case 0:
		return pass
	case 1:
		return steps[0]
	}
	return func(f *frame) flow {
		for _, step := range steps {
			if how := step(f); how != onward {
				return how
			}
		}
		return onward
	}
}

func (c *compiler) stmt(node syntax.Stmt) stmt {
	switch n := node.(type) {
	case *syntax.ExprStmt:
		return c.skippingTimings(n.Value, c.skippingSettings(n.Value, c.consume(n.Value, nil)))
	case *syntax.Assign:
		return c.assign(n.Targets, n.Value)
	case *syntax.AnnAssign:
		if n.Simple && c.scope.IsClass() {
			return sequence([]stmt{c.annotated(n), c.annotateMember(n)})
		}
		return c.annotated(n)
	case *syntax.AugAssign:
		return c.augmented(n)
	case *syntax.Delete:
		return c.delete(n.Targets)
	case *syntax.Return:
		return c.returnStmt(n)
	case *syntax.If:
		return c.ifStmt(n)
	case *syntax.While:
		return c.while(n)
	case *syntax.For:
		return c.forStmt(n)
	case *syntax.Break:
		return func(*frame) flow { return broke }
	case *syntax.Continue:
		return func(*frame) flow { return continued }
	case *syntax.FunctionDef:
		return c.def(n)
	case *syntax.Match:
		return c.match(n)
	case *syntax.Try:
		return c.try(n)
	case *syntax.Raise:
		return c.raise(n)
	case *syntax.Assert:
		return c.assert(n)
	case *syntax.Import:
		return c.importModules(n)
	case *syntax.ImportFrom:
		return c.importFrom(n)
	case *syntax.ClassDef:
		return c.classDef(n)
	case *syntax.With:
		return c.with(n)
	}
	return pass // for pass, and for global and nonlocal, which only the scopes take note of
}

func (c *compiler) returnStmt(n *syntax.Return) stmt {
	at := c.site(n)
	if c.suspends(n) { // as in: return (yield x)
		step := c.consume(n.Value, func(f *frame, v Value) { f.result = v })
		return func(f *frame) flow {
			if step(f) == suspended {
				return suspended
			}
			return returned
		}
	}
	value := operand{c.blankSlot(), constant(None)}
	if n.Value != nil {
		value = c.operand(n.Value)
	}
	return func(f *frame) flow {
		f.result = value.get(f)
		f.t.origin = at
		return returned
	}
}

func (c *compiler) ifStmt(n *syntax.If) stmt {
	test, body := c.condition(n.Test), c.block(n.Body)
	if len(n.OrElse) == 0 {
		return c.when(test, body, c.suspends(n))
	}
	return c.branch(test, body, c.block(n.OrElse), c.suspends(n))
}

// when compiles an if with no else, or the if of a comprehension. If it is resumed, its test must have passed.
//
//go:noinline
func (c *compiler) when(test condition, body stmt, suspends bool) stmt {
	return func(f *frame) flow {
		if suspends && f.gen.resuming || test(f) {
			return body(f)
		}
		return onward
	}
}

// branch compiles an if with an else.
//
//go:noinline
func (c *compiler) branch(test condition, body, orElse stmt, suspends bool) stmt {
	if !suspends {
		return func(f *frame) flow {
			if test(f) {
				return body(f)
			}
			return orElse(f)
		}
	}
	passed := c.temporary() // whether the test did, since it must not be run again on resuming
	return func(f *frame) flow {
		if !f.gen.resuming {
			f.setFlag(passed, test(f))
		}
		if f.flag(passed) {
			return body(f)
		}
		return orElse(f)
	}
}

func (c *compiler) assert(n *syntax.Assert) stmt {
	test := c.condition(n.Test)
	message := c.optional(n.Msg, Value{})
	at := c.site(n.Test)
	return func(f *frame) flow {
		if test(f) {
			return onward
		}
		e := RaiseWith(AssertionError)
		if text := message(f); !text.IsAbsent() {
			e.args = []Value{text}
		}
		f.at = at
		panic(e)
	}
}
