package eval

import (
	"slices"

	"github.com/grundy-dev/grundy/internal/python/syntax"
)

// assign compiles `a = b = value`.
func (c *compiler) assign(targets []syntax.Expr, value syntax.Expr) stmt {
	if len(targets) == 1 {
		assign := c.consume(value, c.target(targets[0]))
		return c.deferring(targets[0], value, assign)
	}
	stores := c.targets(targets)
	return c.consume(value, func(f *frame, v Value) {
		for _, store := range stores {
			store(f, v)
		}
	})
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
		owner := c.expr(n.Value)
		return func(f *frame, v Value) {
			object := owner(f)
			f.at = at
			f.t.SetAttr(object, n.Attr, v)
		}
	}
	n := node.(*syntax.Subscript)
	container := c.expr(n.Value)
	key := c.expr(n.Slice)
	return func(f *frame, v Value) {
		object, index := container(f), key(f)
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
	stores := c.targets(nodes)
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
			store(f, items[i])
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
	operand := c.expr(n.Value)
	at := c.site(n)
	update := func(f *frame, old Value) Value {
		v := operand(f)
		if old.IsInt() && v.IsInt() {
			if result, ok := smallArithmetic(op, old.n, v.n); ok {
				return Int(result)
			}
		}
		f.at = at
		return f.t.InPlace(op, old, v)
	}
	switch target := n.Target.(type) {
	case *syntax.Subscript:
		container := c.expr(target.Value)
		key := c.expr(target.Slice)
		return func(f *frame) flow {
			object, index := container(f), key(f)
			f.at = at
			f.t.SetItem(object, index, update(f, f.t.GetItem(object, index)))
			return onward
		}
	case *syntax.Attribute:
		owner := c.expr(target.Value)
		return func(f *frame) flow {
			object := owner(f)
			f.at = at
			f.t.SetAttr(object, target.Attr, update(f, f.t.GetAttr(object, target.Attr)))
			return onward
		}
	}
	load := c.load(n.Target.(*syntax.Name))
	store := c.target(n.Target)
	return func(f *frame) flow {
		store(f, update(f, load(f)))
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
