package eval

import "github.com/grundy-dev/grundy/internal/python/syntax"

const genexprName = "<genexpr>"

// opener evaluates what a loop runs over.
type opener func(*frame) cursor

func (c *compiler) opener(node syntax.Expr) opener {
	value, at := c.expr(node), c.site(node)
	return func(f *frame) cursor {
		v := value(f)
		f.at = at
		return f.t.open(v)
	}
}

func (c *compiler) while(n *syntax.While) stmt {
	test, body, orElse, at := c.condition(n.Test), c.block(n.Body), c.block(n.OrElse), c.site(n)
	suspends, inElse := c.suspends(n), c.temporary()
	return func(f *frame) flow {
		resuming := suspends && f.gen.resuming
		if resuming && f.slots[inElse].n != 0 {
			return orElse(f)
		}
		for f.slots[inElse].n = 0; resuming || test(f); resuming = false {
			if how := body(f); how == broke {
				return onward
			} else if how >= returned {
				return how
			}
			f.at = at
			f.t.Work(1)
		}
		f.slots[inElse].n = 1
		return orElse(f)
	}
}

func (c *compiler) loop(target syntax.Expr, open opener, body, orElse stmt, at site, suspends bool) stmt {
	store := c.target(target)
	// run goes on from a body that ended in a given way.
	run := func(f *frame, items *cursor, how flow) flow {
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
	if !suspends {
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
				if how := body(f); how == broke {
					return onward
				} else if how >= returned {
					return how
				}
			}
		}
	}
	index := c.cursor()
	return func(f *frame) flow {
		items := &f.gen.cursors[index]
		switch {
		case !f.gen.resuming:
			*items = open(f)
			return run(f, items, onward)
		case items.done:
			return orElse(f)
		}
		return run(f, items, body(f))
	}
}

func (c *compiler) cursor() int {
	c.code.cursors++
	return c.code.cursors - 1
}

func (c *compiler) yield(value expr, at site, use setter) stmt {
	guarded := c.guarded
	return func(f *frame) flow {
		if !f.gen.resuming {
			v := value(f)
			f.at, f.t.origin = at, at
			if f.gen.emit(v, guarded) == suspended {
				return suspended
			}
		}
		f.gen.resuming = false
		use(f, None)
		return onward
	}
}

func (c *compiler) yieldFrom(n *syntax.YieldFrom, use setter) stmt {
	open, index, at, guarded := c.opener(n.Value), c.cursor(), c.site(n), c.guarded
	return func(f *frame) flow {
		g := f.gen
		items := &g.cursors[index]
		if !g.resuming {
			*items = open(f)
		}
		g.resuming, f.at = false, at
		if items.gen != nil && g.sink != nil && !guarded && items.gen.state < running {
			g.delegate = items.gen
			ended := items.gen.each(g.sink)
			g.delegate = nil
			if !ended {
				g.refused = true
				return suspended
			}
			use(f, items.gen.result)
			return onward
		}
		item, more := items.advance()
		for ; more; item, more = items.advance() {
			f.t.origin = at
			f.t.Work(1)
			if g.emit(item, guarded) == suspended {
				return suspended
			}
		}
		if items.gen != nil {
			use(f, item)
		} else {
			use(f, None)
		}
		return onward
	}
}

// clauses wraps the innermost statement of a comprehension in its loops and conditions.
func (c *compiler) clauses(clauses []*syntax.Comprehension, first opener, body stmt, suspends bool) stmt {
	for i := len(clauses) - 1; i >= 0; i-- {
		clause, open := clauses[i], first
		for k := len(clause.Ifs) - 1; k >= 0; k-- {
			body = c.branch(c.condition(clause.Ifs[k]), body, pass, suspends)
		}
		if i > 0 {
			open = c.opener(clause.Iter)
		}
		body = c.loop(clause.Target, open, body, pass, c.site(clause.Iter), suspends)
	}
	return body
}

// comprehension compiles a list, set or dict comprehension. add compiles what
// each round does to the collection.
func (c *compiler) comprehension(node syntax.Expr, clauses []*syntax.Comprehension, empty func() Value, add func() setter) expr {
	first, outer := c.opener(clauses[0].Iter), c.scope
	c.scope = c.file.Scope(node)
	cells, result, step := c.declare(c.scope), c.temporary(), add()
	loops := c.clauses(clauses, first, func(f *frame) flow {
		step(f, f.slots[result])
		return onward
	}, false)
	c.scope = outer
	return func(f *frame) Value {
		for _, slot := range cells {
			f.slots[slot] = newCell(Value{})
		}
		f.slots[result] = empty()
		loops(f)
		return f.slots[result]
	}
}

func (c *compiler) listComprehension(n *syntax.ListComp) expr {
	return c.comprehension(n, n.Generators, func() Value { return List() }, func() setter {
		item := c.expr(n.Elt)
		return func(f *frame, result Value) {
			v := item(f)
			result.list().items = f.t.Append(result.list().items, v)
		}
	})
}

func (c *compiler) setComprehension(n *syntax.SetComp) expr {
	return c.comprehension(n, n.Generators, func() Value { return new(Set).Value() }, func() setter {
		item, at := c.expr(n.Elt), c.site(n.Elt)
		return func(f *frame, result Value) {
			v := item(f)
			f.at = at
			result.Set().Add(f.t, v)
		}
	})
}

func (c *compiler) dictComprehension(n *syntax.DictComp) expr {
	return c.comprehension(n, n.Generators, func() Value { return new(Dict).Value() }, func() setter {
		key, value, at := c.expr(n.Key), c.expr(n.Value), c.site(n.Key)
		return func(f *frame, result Value) {
			k, v := key(f), value(f)
			f.at = at
			result.Dict().Set(f.t, k, v)
		}
	})
}

func (c *compiler) generatorExpr(n *syntax.GeneratorExp) expr {
	open := c.opener(n.Generators[0].Iter)
	inner := newCompiler(c.module, c.file, c.file.Scope(n), genexprName, c.extra)
	code, first := inner.code, inner.cursor()
	code.yields = true
	item := inner.yield(inner.expr(n.Elt), inner.site(n.Elt), func(*frame, Value) {})
	code.body = inner.clauses(n.Generators, func(f *frame) cursor { return f.gen.cursors[first] }, item, true)
	outerSlots := make([]int, len(code.free))
	for i, v := range code.free {
		outerSlots[i] = c.slot(v)
	}
	return func(f *frame) Value {
		g := newGenerator(f.t, code)
		g.gen.cursors[first] = open(f)
		for _, slot := range code.cells {
			g.slots[slot] = newCell(Value{})
		}
		for i, slot := range code.freeSlots {
			g.slots[slot] = f.slots[outerSlots[i]]
		}
		return pointerValue(KindGenerator, g.gen)
	}
}
