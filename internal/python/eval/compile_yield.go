package eval

import "github.com/grundy-dev/grundy/internal/python/syntax"

// yield compiles a yield. Nothing can be sent to a generator, so the yield's own value, which use gets, is None.
// use may be nil.
//
//go:noinline
func (c *compiler) yield(value expr, at site, use setter) stmt {
	inTry := c.inTry
	return func(f *frame) flow {
		if !f.gen.resuming {
			v := value(f)
			f.at = at
			f.t.origin = at
			if f.gen.emit(v, inTry) == suspended {
				return suspended
			}
		} else if f.gen.thrown != nil {
			f.gen.raiseThrown()
		}
		f.gen.resuming = false
		if use != nil {
			use(f, None)
		}
		return onward
	}
}

// yieldFrom compiles a yield from. use gets what the inner generator returned, or None for any other iterable.
func (c *compiler) yieldFrom(n *syntax.YieldFrom, use setter) stmt {
	open := c.opener(n.Value)
	index := c.cursor()
	at := c.site(n)
	inTry := c.inTry
	return func(f *frame) flow {
		g := f.gen
		items := &g.cursors[index]
		if !g.resuming {
			*items = open(f)
		} else if g.thrown != nil {
			panic(Refuse("yield from cannot be used in a contextmanager in rules").Fixf("write a plain yield"))
		}
		g.resuming = false
		f.at = at
		// An inner generator can pass its items straight to this one's consumer.
		if items.gen != nil && g.sink != nil && !inTry && items.gen.canResume() {
			g.delegate = items.gen
			ended := items.gen.each(g.sink)
			g.delegate = nil
			if !ended {
				g.sinkStopped = true
				return suspended
			}
			use(f, items.gen.result)
			return onward
		}
		item, more := items.advance()
		for ; more; item, more = items.advance() {
			f.t.origin = at
			f.t.Work(1)
			if g.emit(item, inTry) == suspended {
				return suspended
			}
		}
		if items.gen != nil {
			use(f, item) // at its end, a generator gives what it returned
		} else {
			use(f, None)
		}
		return onward
	}
}

// suspends reports whether there is a yield among statements. Only then must they note where they are: see generator.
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

// consume compiles an expression that is a statement's whole value, which is
// where a yield may stand, and what is done with it. use is nil if nothing is.
func (c *compiler) consume(node syntax.Expr, use setter) stmt {
	switch n := node.(type) {
	case *syntax.Yield:
		return c.yield(c.optional(n.Value, None), c.site(n), use)
	case *syntax.YieldFrom:
		if use == nil {
			use = ignore
		}
		return c.yieldFrom(n, use)
	}
	value := c.expr(node)
	if use == nil {
		return discard(value)
	}
	return func(f *frame) flow {
		use(f, value(f))
		return onward
	}
}
