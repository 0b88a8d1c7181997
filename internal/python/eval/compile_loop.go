package eval

import "github.com/grundy-dev/grundy/internal/python/syntax"

// opener evaluates what a loop runs over.
type opener func(*frame) cursor

func (c *compiler) opener(node syntax.Expr) opener {
	value := c.expr(node)
	at := c.site(node)
	return func(f *frame) cursor {
		v := value(f)
		f.at = at
		return f.t.open(v)
	}
}

func (c *compiler) while(n *syntax.While) stmt {
	test := c.condition(n.Test)
	body := c.block(n.Body)
	orElse := c.block(n.OrElse)
	at := c.site(n)
	suspends := c.suspends(n)
	inElse := c.temporary() // whether to resume in the else clause, or in the body
	return func(f *frame) flow {
		resuming := suspends && f.gen.resuming
		if resuming && f.flag(inElse) {
			return orElse(f)
		}
		f.setFlag(inElse, false)
		for resuming || test(f) {
			resuming = false
			how := body(f)
			if how == broke {
				return onward
			}
			if how >= returned {
				return how
			}
			f.at = at
			f.t.Work(1)
		}
		f.setFlag(inElse, true)
		return orElse(f)
	}
}

func (c *compiler) forStmt(n *syntax.For) stmt {
	open := c.opener(n.Iter)
	body := c.block(n.Body)
	orElse := c.block(n.OrElse)
	return c.loop(n.Target, open, body, orElse, c.site(n.Iter), c.suspends(n))
}

// loop compiles a for statement, or the for of a comprehension.
func (c *compiler) loop(target syntax.Expr, open opener, body, orElse stmt, at site, suspends bool) stmt {
	store := c.target(target)
	if suspends {
		return c.resumableLoop(store, open, body, orElse, at)
	}
	// This repeats resumableLoop, so that the cursor can stay on Go's stack with no allocation.
	return func(f *frame) flow {
		items := open(f)
		for {
			f.at = at
			f.t.Work(1)
			item, more := items.advance()
			if !more {
				return orElse(f)
			}
			store(f, item)
			how := body(f)
			if how == broke {
				return onward
			}
			if how >= returned {
				return how
			}
		}
	}
}

// resumableLoop is a loop with a yield in it. The generator keeps its cursor.
//
//go:noinline
func (c *compiler) resumableLoop(store setter, open opener, body, orElse stmt, at site) stmt {
	index := c.cursor()
	return func(f *frame) flow {
		items := &f.gen.cursors[index]
		how := onward // how the body last ended
		switch {
		case !f.gen.resuming:
			*items = open(f)
		case items.done:
			return orElse(f)
		default:
			how = body(f)
		}
		for how != broke {
			if how >= returned {
				return how
			}
			f.at = at
			f.t.Work(1)
			item, more := items.advance()
			if !more {
				items.done = true
				return orElse(f)
			}
			store(f, item)
			how = body(f)
		}
		return onward
	}
}

// cursor gives the generator one more cursor, and returns its index.
func (c *compiler) cursor() int {
	c.code.cursors++
	return c.code.cursors - 1
}
