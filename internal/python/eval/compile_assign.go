package eval

import (
	"slices"

	"github.com/grundy-dev/grundy/internal/python/syntax"
)

// assign compiles `a = b = value`.
func (c *compiler) assign(targets []syntax.Expr, value syntax.Expr) stmt {
	if len(targets) == 1 {
		return c.deferring(targets[0], value, c.assignOne(targets[0], value))
	}
	stores := c.targets(targets)
	return c.consume(value, func(f *frame, v Value) {
		for _, store := range stores {
			store(f, v)
		}
	})
}

// assignOne compiles `target = value`.
func (c *compiler) assignOne(target, value syntax.Expr) stmt {
	switch value.(type) {
	case *syntax.Yield, *syntax.YieldFrom:
		return c.consume(value, c.target(target))
	}
	targets, values := elements(target), elements(value)
	anyStar := slices.ContainsFunc(targets, isStarred) || slices.ContainsFunc(values, isStarred)
	if len(targets) > 1 && len(targets) == len(values) && !anyStar {
		return c.assignEach(targets, values)
	}
	from, to := c.operand(value), c.destination(target)
	return func(f *frame) flow {
		to.set(f, from.get(f))
		return onward
	}
}

// assignEach compiles `a, b = x, y`, which needs no tuple.
func (c *compiler) assignEach(targets, values []syntax.Expr) stmt {
	from, to := c.operands(values), c.destinations(targets)
	held := make([]int, len(from)) // the slots where the values wait
	for i := range held {
		held[i] = c.temporary()
	}
	return func(f *frame) flow {
		for i, slot := range held {
			f.slots[slot] = from[i].get(f)
		}
		for i, slot := range held {
			to[i].set(f, f.slots[slot])
		}
		return onward
	}
}

func (c *compiler) targets(nodes []syntax.Expr) []setter {
	stores := make([]setter, len(nodes))
	for i, node := range nodes {
		stores[i] = c.target(node)
	}
	return stores
}

// target compiles what stands to the left of an =, or after a for.
func (c *compiler) target(node syntax.Expr) setter {
	at := c.site(node)
	switch n := node.(type) {
	case *syntax.Name:
		return c.store(n.ID)
	case *syntax.Starred:
		return c.target(n.Value)
	case *syntax.Tuple:
		return c.unpack(n.Elts, at)
	case *syntax.List:
		return c.unpack(n.Elts, at)
	case *syntax.Attribute:
		owner := c.operand(n.Value)
		cache := &attributeCache{name: n.Attr}
		return func(f *frame, v Value) {
			object := owner.get(f)
			f.at = at
			cache.set(f.t, object, v)
		}
	}
	n := node.(*syntax.Subscript)
	container := c.operand(n.Value)
	key := c.operand(n.Slice)
	return func(f *frame, v Value) {
		object, index := container.get(f), key.get(f)
		f.at = at
		f.t.SetItem(object, index, v)
	}
}

func isStarred(node syntax.Expr) bool {
	_, starred := node.(*syntax.Starred)
	return starred
}

// unpack compiles a target such as `a, *b, c`.
func (c *compiler) unpack(nodes []syntax.Expr, at site) setter {
	stores := c.destinations(nodes)
	star := slices.IndexFunc(nodes, isStarred)
	return func(f *frame, v Value) {
		f.at = at
		var items []Value
		switch {
		case star >= 0:
			items = f.t.Collect(v)
			if len(items) < len(stores)-1 {
				const message = "not enough values to unpack (expected at least %d, got %d)"
				panic(Raise(ValueError, message, len(stores)-1, len(items)))
			}
			items = gatherStarred(items, star, len(stores))
		case v.Kind() == KindTuple:
			items = v.tuple()
		default:
			items = f.t.take(v, len(stores)+1) // one more shows whether there are too many
		}
		if len(items) > len(stores) {
			panic(Raise(ValueError, "too many values to unpack (expected %d)", len(stores)))
		}
		if len(items) < len(stores) {
			panic(Raise(ValueError, "not enough values to unpack (expected %d, got %d)", len(stores), len(items)))
		}
		for i, store := range stores {
			store.set(f, items[i])
		}
	}
}

// gatherStarred gives a value for each of count targets. That at the index star is a list of the items that the
// others leave, and shares their memory. There must be at least count-1 items.
func gatherStarred(items []Value, star, count int) []Value {
	targetsAfter := count - star - 1
	end := len(items) - targetsAfter
	starred := List(items[star:end:end]...)
	return slices.Concat(items[:star], []Value{starred}, items[end:])
}

// augmented compiles `target += value` and its kin. The parts of the target are evaluated only once.
func (c *compiler) augmented(n *syntax.AugAssign) stmt {
	op := operators[n.Op]
	operand := c.operand(n.Value)
	at := c.site(n)
	switch target := n.Target.(type) {
	case *syntax.Subscript:
		container := c.operand(target.Value)
		key := c.operand(target.Slice)
		return func(f *frame) flow {
			object, index := container.get(f), key.get(f)
			f.at = at
			old := f.t.GetItem(object, index)
			updated := f.inPlace(at, op, old, operand.get(f))
			f.at = at
			f.t.SetItem(object, index, updated)
			return onward
		}
	case *syntax.Attribute:
		owner := c.operand(target.Value)
		cache := &attributeCache{name: target.Attr}
		return func(f *frame) flow {
			object := owner.get(f)
			f.at = at
			old := cache.get(f.t, object)
			updated := f.inPlace(at, op, old, operand.get(f))
			f.at = at
			cache.set(f.t, object, updated)
			return onward
		}
	}
	load, store := c.operand(n.Target), c.destination(n.Target)
	return func(f *frame) flow {
		old, v := load.get(f), operand.get(f)
		if sum := old.n + v.n; op == Add && old.IsInt() && v.IsInt() && sumFits(old.n, v.n, sum) {
			store.set(f, Int(sum))
		} else {
			store.set(f, f.inPlace(at, op, old, v))
		}
		return onward
	}
}

func (c *compiler) delete(targets []syntax.Expr) stmt {
	steps := make([]stmt, len(targets))
	for i, target := range targets {
		switch n := target.(type) {
		case *syntax.Tuple:
			steps[i] = c.delete(n.Elts)
		case *syntax.List:
			steps[i] = c.delete(n.Elts)
		case *syntax.Name:
			steps[i] = c.deleteName(n)
		case *syntax.Subscript:
			steps[i] = c.deleteItem(n)
		case *syntax.Attribute:
			steps[i] = c.deleteAttribute(n)
		}
	}
	return sequence(steps)
}

func (c *compiler) deleteName(n *syntax.Name) stmt {
	peek := c.peek(n.ID)
	load := c.load(n)
	store := c.store(n.ID)
	at := c.site(n)
	return func(f *frame) flow {
		if peek(f).IsAbsent() {
			load(f) // which raises, unless a builtin has the name
			f.at = at
			panic(Raise(NameError, "name '%s' is not defined", n.ID))
		}
		store(f, Value{})
		return onward
	}
}

func (c *compiler) deleteItem(n *syntax.Subscript) stmt {
	container := c.expr(n.Value)
	key := c.expr(n.Slice)
	at := c.site(n)
	return func(f *frame) flow {
		object, index := container(f), key(f)
		f.at = at
		f.t.DelItem(object, index)
		return onward
	}
}

func (c *compiler) deleteAttribute(n *syntax.Attribute) stmt {
	owner := c.expr(n.Value)
	at := c.site(n)
	return func(f *frame) flow {
		object := owner(f)
		f.at = at
		f.t.delAttr(object, n.Attr)
		return onward
	}
}

// annotated compiles `target: annotation = value`. The annotation is never evaluated. With no value, Python still
// evaluates all of the target but its last step.
func (c *compiler) annotated(n *syntax.AnnAssign) stmt {
	if n.Value != nil {
		return c.assign([]syntax.Expr{n.Target}, n.Value)
	}
	switch target := n.Target.(type) {
	case *syntax.Attribute:
		return discard(c.expr(target.Value))
	case *syntax.Subscript:
		return sequence([]stmt{discard(c.expr(target.Value)), discard(c.expr(target.Slice))})
	}
	return pass
}
