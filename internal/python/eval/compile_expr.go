package eval

import (
	"math/big"
	"slices"
	"strings"

	"github.com/grundy-dev/grundy/internal/python/syntax"
)

func constant(v Value) expr { return func(*frame) Value { return v } }

// optional compiles an expression that may be nil.
func (c *compiler) optional(node syntax.Expr, fallback Value) expr {
	if node == nil {
		return constant(fallback)
	}
	return c.expr(node)
}

func (c *compiler) exprs(nodes []syntax.Expr) []expr {
	compiled := make([]expr, len(nodes))
	for i, node := range nodes {
		compiled[i] = c.expr(node)
	}
	return compiled
}

// Literal returns the value of a constant, or of a tuple of constants.
func Literal(node syntax.Expr) (Value, bool) {
	switch n := node.(type) {
	case *syntax.Constant:
		switch v := n.Value.(type) {
		case nil:
			return None, true
		case bool:
			return Bool(v), true
		case int64:
			return Int(v), true
		case *big.Int:
			return BigInt(v), true
		case float64:
			return Float(v), true
		case string:
			return Str(v), true
		case syntax.Ellipsis:
			return ellipsis, true
		}
	case *syntax.UnaryOp:
		if operand, plain := n.Operand.(*syntax.Constant); plain && n.Op == syntax.USub {
			if v, ok := operand.Value.(int64); ok {
				return Int(-v), true
			}
		}
	case *syntax.Tuple:
		items := make([]Value, len(n.Elts))
		for i, item := range n.Elts {
			var ok bool
			items[i], ok = Literal(item)
			if !ok {
				return Value{}, false
			}
		}
		return Tuple(items...), true
	}
	return Value{}, false
}

var ellipsis = (&Class[struct{}]{Type{Name: "ellipsis", Repr: func(*Thread, Value) string { return "Ellipsis" }}}).Make(struct{}{})

func (c *compiler) expr(node syntax.Expr) expr {
	if v, ok := Literal(node); ok {
		return constant(v)
	}
	switch n := node.(type) {
	case *syntax.Name:
		return c.load(n)
	case *syntax.BinOp:
		return c.binary(n)
	case *syntax.UnaryOp:
		return c.unary(n)
	case *syntax.BoolOp:
		return c.shortCircuit(n)
	case *syntax.Compare:
		test := c.condition(n)
		return func(f *frame) Value { return Bool(test(f)) }
	case *syntax.IfExp:
		test, body, orElse := c.condition(n.Test), c.expr(n.Body), c.expr(n.OrElse)
		return func(f *frame) Value {
			if test(f) {
				return body(f)
			}
			return orElse(f)
		}
	case *syntax.NamedExpr:
		value, store := c.expr(n.Value), c.store(n.Target.ID)
		return func(f *frame) Value {
			v := value(f)
			store(f, v)
			return v
		}
	case *syntax.Call:
		return c.call(n)
	case *syntax.Attribute:
		object, at := c.expr(n.Value), c.site(n)
		return func(f *frame) Value {
			o := object(f)
			f.at = at
			return f.t.GetAttr(o, n.Attr)
		}
	case *syntax.Subscript:
		return c.subscript(n)
	case *syntax.Slice:
		bounds := c.bounds(n)
		return func(f *frame) Value { return sliceClass.Make(bounds(f)) }
	case *syntax.Tuple:
		items := c.items(n.Elts)
		return func(f *frame) Value { return Tuple(items(f)...) }
	case *syntax.List:
		items := c.items(n.Elts)
		return func(f *frame) Value { return List(items(f)...) }
	case *syntax.Set:
		items, at := c.items(n.Elts), c.site(n)
		return func(f *frame) Value {
			members := Tuple(items(f)...)
			f.at = at
			return f.t.NewSet(members).Value()
		}
	case *syntax.Dict:
		return c.dict(n)
	case *syntax.ListComp:
		return c.listComprehension(n)
	case *syntax.SetComp:
		return c.setComprehension(n)
	case *syntax.DictComp:
		return c.dictComprehension(n)
	case *syntax.GeneratorExp:
		return c.generatorExpr(n)
	case *syntax.Lambda:
		return c.function(n, "<lambda>", n.Args)
	case *syntax.JoinedStr:
		return c.joined(n)
	case *syntax.FormattedValue:
		return c.formatted(n)
	case *syntax.Constant:
		return c.refused(n, n.Value.(syntax.Unsupported).What, "use ints, floats and plain strings")
	case *syntax.Await:
		return c.refused(n, "await", "call a plain function")
	}
	return c.refused(node, "a yield within a larger expression", "give the yield a line of its own")
}

// items compiles the items of a display, into a new slice each time.
func (c *compiler) items(nodes []syntax.Expr) func(*frame) []Value {
	if slices.ContainsFunc(nodes, isStarred) {
		push := c.push(nodes)
		return func(f *frame) []Value {
			base := len(f.t.args)
			push(f)
			items := slices.Clone(f.t.args[base:])
			f.t.args = f.t.args[:base]
			return items
		}
	}
	values := c.exprs(nodes)
	return func(f *frame) []Value {
		items := make([]Value, len(values))
		for i, value := range values {
			items[i] = value(f)
		}
		return items
	}
}

func (c *compiler) dict(n *syntax.Dict) expr {
	keys, values, at := make([]expr, len(n.Keys)), c.exprs(n.Values), c.site(n)
	for i, key := range n.Keys {
		keys[i] = c.optional(key, Value{})
	}
	return func(f *frame) Value {
		d := new(Dict)
		for i := range keys {
			k, v := keys[i](f), values[i](f)
			f.at = at
			if k.IsAbsent() {
				d.Update(f.t, mapping(v).Value())
			} else {
				d.Set(f.t, k, v)
			}
		}
		return d.Value()
	}
}

func mapping(v Value) *Dict {
	if v.Kind() != KindDict {
		panic(Raise(TypeError, "'%s' object is not a mapping", v.TypeName()))
	}
	return v.Dict()
}

func (c *compiler) bounds(n *syntax.Slice) func(*frame) slice {
	lower, upper, step := c.optional(n.Lower, None), c.optional(n.Upper, None), c.optional(n.Step, None)
	return func(f *frame) slice { return slice{lower(f), upper(f), step(f)} }
}

func (c *compiler) subscript(n *syntax.Subscript) expr {
	container, at := c.expr(n.Value), c.site(n)
	if s, ok := n.Slice.(*syntax.Slice); ok {
		bounds := c.bounds(s)
		return func(f *frame) Value {
			o, b := container(f), bounds(f)
			f.at = at
			return f.t.getSlice(o, b)
		}
	}
	key := c.expr(n.Slice)
	return func(f *frame) Value {
		o, k := container(f), key(f)
		if k.IsInt() && o.isSequence() {
			if items := o.Items(); uint64(k.n) < uint64(len(items)) {
				return items[k.n]
			}
		}
		f.at = at
		return f.t.GetItem(o, k)
	}
}

func (c *compiler) joined(n *syntax.JoinedStr) expr {
	parts := c.exprs(n.Values)
	return func(f *frame) Value {
		var b strings.Builder
		for _, part := range parts {
			f.t.write(&b, part(f).Str())
		}
		return Str(b.String())
	}
}

func (c *compiler) formatted(n *syntax.FormattedValue) expr {
	value, spec, at := c.expr(n.Value), constant(Str("")), c.site(n)
	if n.FormatSpec != nil {
		spec = c.joined(n.FormatSpec)
	}
	return func(f *frame) Value {
		v, s := value(f), spec(f)
		f.at = at
		return Str(f.t.Format(f.t.convert(v, n.Conversion), s.Str()))
	}
}
