package eval

import "github.com/grundy-dev/grundy/internal/python/syntax"

// clauses wraps the innermost statement of a comprehension in its loops and conditions. first opens the outermost
// loop, whose iterable belongs to the scope around the comprehension.
func (c *compiler) clauses(clauses []*syntax.Comprehension, first opener, body stmt, suspends bool) stmt {
	for i := len(clauses) - 1; i >= 0; i-- {
		clause := clauses[i]
		open := first
		for k := len(clause.Ifs) - 1; k >= 0; k-- {
			body = c.when(c.condition(clause.Ifs[k]), body, suspends)
		}
		if i > 0 {
			open = c.opener(clause.Iter)
		}
		body = c.loop(clause.Target, open, body, pass, c.site(clause.Iter), suspends)
	}
	return body
}

// comprehension compiles a list, set or dict comprehension, as loops in the present frame. empty makes the collection.
// compileRound compiles what each round does to it, given its slot, and is called once the variables are in scope.
func (c *compiler) comprehension(
	node syntax.Expr, clauses []*syntax.Comprehension, empty func(*Thread) Value, compileRound func(result int) stmt,
) expr {
	first := c.opener(clauses[0].Iter)
	outer := c.scope
	c.scope = c.file.Scope(node)
	cells := c.declare(c.scope)
	result := c.temporary()
	loops := c.clauses(clauses, first, compileRound(result), false)
	c.scope = outer
	return func(f *frame) Value {
		for _, slot := range cells {
			f.slots[slot] = f.t.newCell(Value{})
		}
		f.slots[result] = empty(f.t)
		loops(f)
		return f.slots[result]
	}
}

func (c *compiler) listComprehension(n *syntax.ListComp) expr {
	empty := func(t *Thread) Value { return t.newList(nil) }
	return c.comprehension(n, n.Generators, empty, func(result int) stmt {
		item := c.operand(n.Elt)
		return func(f *frame) flow {
			v := item.get(f)
			f.slots[result].list().add(f.t, v)
			return onward
		}
	})
}

func (c *compiler) setComprehension(n *syntax.SetComp) expr {
	empty := func(t *Thread) Value { return t.emptySet().Value() }
	return c.comprehension(n, n.Generators, empty, func(result int) stmt {
		item := c.operand(n.Elt)
		at := c.site(n.Elt)
		return func(f *frame) flow {
			v := item.get(f)
			f.at = at
			f.slots[result].Set().Add(f.t, v)
			return onward
		}
	})
}

func (c *compiler) dictComprehension(n *syntax.DictComp) expr {
	empty := func(t *Thread) Value { return t.NewDict().Value() }
	return c.comprehension(n, n.Generators, empty, func(result int) stmt {
		key, value := c.operand(n.Key), c.operand(n.Value)
		at := c.site(n.Key)
		return func(f *frame) flow {
			k, v := key.get(f), value.get(f)
			f.at = at
			f.slots[result].Dict().Set(f.t, k, v)
			return onward
		}
	})
}

// genexprName is what a trace calls a generator expression.
const genexprName = "<genexpr>"

// generatorExpr compiles a generator expression, as a function of its own. Python evaluates the outermost iterable
// at once, so that is opened here and left in one of the generator's cursors.
func (c *compiler) generatorExpr(n *syntax.GeneratorExp) expr {
	open := c.opener(n.Generators[0].Iter)
	inner := newCompiler(c.module, c.file, c.file.Scope(n), genexprName, c.extra)
	code := inner.code
	code.yields = true
	first := inner.cursor()
	opened := func(f *frame) cursor { return f.gen.cursors[first] }
	yieldItem := inner.yield(inner.expr(n.Elt), inner.site(n.Elt), nil)
	code.body = inner.clauses(n.Generators, opened, yieldItem, true)
	outerSlots := c.slotsOf(code.free)
	return func(f *frame) Value {
		g := newGenerator(f.t, code)
		g.gen.cursors[first] = open(f)
		for _, slot := range code.cells {
			g.slots[slot] = f.t.newCell(Value{})
		}
		for i, slot := range code.freeSlots {
			g.slots[slot] = f.slots[outerSlots[i]]
		}
		return pointerValue(KindGenerator, g.gen)
	}
}
