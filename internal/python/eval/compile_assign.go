package eval

import (
	"slices"

	"github.com/grundy-dev/grundy/internal/python/syntax"
)

func (c *compiler) assign(targets []syntax.Expr, value syntax.Expr) stmt {
	if len(targets) == 1 {
		return c.deferring(targets[0], value, c.consume(value, c.target(targets[0])))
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
		object := c.expr(n.Value)
		return func(f *frame, v Value) {
			o := object(f)
			f.at = at
			f.t.SetAttr(o, n.Attr, v)
		}
	}
	n := node.(*syntax.Subscript)
	container, key := c.expr(n.Value), c.expr(n.Slice)
	return func(f *frame, v Value) {
		o, k := container(f), key(f)
		f.at = at
		f.t.SetItem(o, k, v)
	}
}

func isStarred(node syntax.Expr) bool {
	_, starred := node.(*syntax.Starred)
	return starred
}

func (c *compiler) unpack(nodes []syntax.Expr, at site) setter {
	stores, star := c.targets(nodes), slices.IndexFunc(nodes, isStarred)
	return func(f *frame, v Value) {
		f.at = at
		var items []Value
		switch {
		case star >= 0:
			items = f.t.Collect(v)
			after := len(items) - (len(stores) - star - 1)
			if after < star {
				panic(Raise(ValueError, "not enough values to unpack (expected at least %d, got %d)", len(stores)-1, len(items)))
			}
			items = slices.Concat(items[:star], []Value{List(items[star:after:after]...)}, items[after:])
		case v.Kind() == KindTuple:
			items = v.tuple()
		default:
			items = f.t.take(v, len(stores)+1)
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

func (c *compiler) augmented(n *syntax.AugAssign) stmt {
	op, operand, at := operators[n.Op], c.expr(n.Value), c.site(n)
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
		container, key := c.expr(target.Value), c.expr(target.Slice)
		return func(f *frame) flow {
			o, k := container(f), key(f)
			f.at = at
			f.t.SetItem(o, k, update(f, f.t.GetItem(o, k)))
			return onward
		}
	case *syntax.Attribute:
		object := c.expr(target.Value)
		return func(f *frame) flow {
			o := object(f)
			f.at = at
			f.t.SetAttr(o, target.Attr, update(f, f.t.GetAttr(o, target.Attr)))
			return onward
		}
	}
	load, store := c.load(n.Target.(*syntax.Name)), c.target(n.Target)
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
			peek, load, store, at := c.peek(n.ID), c.load(n), c.store(n.ID), c.site(n)
			steps[i] = func(f *frame) flow {
				if peek(f).IsAbsent() {
					load(f) // which raises, unless a builtin has the name
					f.at = at
					panic(Raise(NameError, "name '%s' is not defined", n.ID))
				}
				store(f, Value{})
				return onward
			}
		case *syntax.Subscript:
			container, key, at := c.expr(n.Value), c.expr(n.Slice), c.site(n)
			steps[i] = func(f *frame) flow {
				o, k := container(f), key(f)
				f.at = at
				f.t.DelItem(o, k)
				return onward
			}
		default:
			steps[i] = discard(c.refused(n, "deleting an attribute", "assign None to it"))
		}
	}
	return sequence(steps)
}
