package eval

import (
	"slices"

	"github.com/grundy-dev/grundy/internal/python/syntax"
)

func pass(*frame) flow { return onward }

func discard(e expr) stmt {
	return func(f *frame) flow {
		e(f)
		return onward
	}
}

// suspends reports whether there is a yield among statements.
func (c *compiler) suspends(body ...syntax.Stmt) (found bool) {
	for _, s := range body {
		syntax.Inspect(s, func(node syntax.Node) bool {
			switch node.(type) {
			case *syntax.Yield, *syntax.YieldFrom:
				found = true
			case *syntax.FunctionDef, *syntax.Lambda:
				return false
			}
			return c.code.yields && !found
		})
	}
	return found
}

func (c *compiler) block(body []syntax.Stmt) stmt {
	steps := make([]stmt, len(body))
	for i, s := range body {
		steps[i] = c.stmt(s)
	}
	if len(body) < 2 || !c.suspends(body...) {
		return sequence(steps)
	}
	mark := c.temporary()
	return func(f *frame) flow {
		i := 0
		if f.gen.resuming {
			i = int(f.slots[mark].n)
		}
		for ; i < len(steps); i++ {
			if how := steps[i](f); how != onward {
				f.slots[mark].n = int64(i)
				return how
			}
		}
		return onward
	}
}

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
		return c.skippingSettings(n.Value, c.consume(n.Value, func(*frame, Value) {}))
	case *syntax.Assign:
		return c.assign(n.Targets, n.Value)
	case *syntax.AnnAssign:
		if n.Value != nil {
			return c.assign([]syntax.Expr{n.Target}, n.Value)
		}
		switch target := n.Target.(type) { // all but the last step of the target is worked out
		case *syntax.Attribute:
			return discard(c.expr(target.Value))
		case *syntax.Subscript:
			return sequence([]stmt{discard(c.expr(target.Value)), discard(c.expr(target.Slice))})
		}
	case *syntax.AugAssign:
		return c.augmented(n)
	case *syntax.Delete:
		return c.delete(n.Targets)
	case *syntax.Return:
		return c.returnStmt(n)
	case *syntax.If:
		return c.branch(c.condition(n.Test), c.block(n.Body), c.block(n.OrElse), c.suspends(n))
	case *syntax.While:
		return c.while(n)
	case *syntax.For:
		return c.loop(n.Target, c.opener(n.Iter), c.block(n.Body), c.block(n.OrElse), c.site(n.Iter), c.suspends(n))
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
		return discard(c.refused(n, "a class", "use tuples, or collections.namedtuple, with plain functions"))
	case *syntax.With:
		return discard(c.refused(n, "a with statement", "rules open no files: put the data in the rule file, or pass it with --set"))
	}
	return pass
}

// consume compiles an expression that is a statement's whole value, which is
// where a yield may stand, and what is done with it.
func (c *compiler) consume(node syntax.Expr, use setter) stmt {
	switch n := node.(type) {
	case *syntax.Yield:
		return c.yield(c.optional(n.Value, None), c.site(n), use)
	case *syntax.YieldFrom:
		return c.yieldFrom(n, use)
	}
	value := c.expr(node)
	return func(f *frame) flow {
		use(f, value(f))
		return onward
	}
}

func (c *compiler) returnStmt(n *syntax.Return) stmt {
	at := c.site(n)
	if c.suspends(n) {
		step := c.consume(n.Value, func(f *frame, v Value) { f.result = v })
		return func(f *frame) flow { return max(step(f), returned) }
	}
	value := c.optional(n.Value, None)
	return func(f *frame) flow {
		f.result = value(f)
		f.t.origin = at
		return returned
	}
}

func (c *compiler) branch(test condition, body, orElse stmt, suspends bool) stmt {
	if !suspends {
		return func(f *frame) flow {
			if test(f) {
				return body(f)
			}
			return orElse(f)
		}
	}
	mark := c.temporary()
	return func(f *frame) flow {
		if !f.gen.resuming {
			f.slots[mark].n = Bool(test(f)).n & 1
		}
		if f.slots[mark].n != 0 {
			return body(f)
		}
		return orElse(f)
	}
}

func (c *compiler) def(n *syntax.FunctionDef) stmt {
	if n.IsAsync {
		return discard(c.refused(n, "async", "write a plain def"))
	}
	value := c.function(n, n.Name, n.Args)
	for _, node := range slices.Backward(n.DecoratorList) {
		decorator, inner, at := c.expr(node), value, c.site(node)
		value = func(f *frame) Value {
			wrap, function := decorator(f), inner(f)
			f.at = at
			return f.t.Call(wrap, function)
		}
	}
	store := c.store(n.Name)
	return func(f *frame) flow {
		store(f, value(f))
		return onward
	}
}

func (c *compiler) assert(n *syntax.Assert) stmt {
	test, message, at := c.condition(n.Test), c.optional(n.Msg, Value{}), c.site(n.Test)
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
