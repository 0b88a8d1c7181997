package eval

import (
	"slices"
	"strings"

	"github.com/grundy-dev/grundy/internal/python/syntax"
)

func constant(v Value) expr { return func(*frame) Value { return v } }

// optional compiles an expression that may be nil, and then gives fallback.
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
		return c.comparisonValue(n)
	case *syntax.IfExp:
		return c.conditional(n)
	case *syntax.NamedExpr:
		return c.namedExpr(n)
	case *syntax.Call:
		return c.call(n)
	case *syntax.Attribute:
		return c.attribute(n)
	case *syntax.Subscript:
		return c.subscript(n)
	case *syntax.Slice:
		bounds := c.bounds(n)
		return func(f *frame) Value { return sliceClass.Make(bounds(f)) }
	case *syntax.Tuple:
		return c.tuple(n)
	case *syntax.List:
		items := c.items(n.Elts)
		return func(f *frame) Value { return f.t.newList(items(f)) }
	case *syntax.Set:
		return c.set(n)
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
	case *syntax.Constant: // one that Literal did not take
		return c.unsupportedConstant(n)
	case *syntax.Await:
		return c.refused(n, "await", "call a plain function")
	}
	return c.refused(node, "a yield within a larger expression", "give the yield a line of its own")
}

// conditional compiles `body if test else orElse`.
func (c *compiler) conditional(n *syntax.IfExp) expr {
	test := c.condition(n.Test)
	body := c.operand(n.Body)
	orElse := c.operand(n.OrElse)
	return func(f *frame) Value {
		if test(f) {
			return body.get(f)
		}
		return orElse.get(f)
	}
}

// namedExpr compiles `name := value`.
func (c *compiler) namedExpr(n *syntax.NamedExpr) expr {
	value := c.expr(n.Value)
	store := c.store(n.Target.ID)
	return func(f *frame) Value {
		v := value(f)
		store(f, v)
		return v
	}
}

func (c *compiler) tuple(n *syntax.Tuple) expr {
	if len(n.Elts) == 2 && !slices.ContainsFunc(n.Elts, isStarred) {
		first, second := c.operand(n.Elts[0]), c.operand(n.Elts[1])
		return func(f *frame) Value { return f.t.pair(first.get(f), second.get(f)) }
	}
	items := c.items(n.Elts)
	return func(f *frame) Value { return Tuple(items(f)...) }
}

func (c *compiler) set(n *syntax.Set) expr {
	items := c.items(n.Elts)
	at := c.site(n)
	return func(f *frame) Value {
		members := Tuple(items(f)...)
		f.at = at
		return f.t.NewSet(members).Value()
	}
}

// items compiles the items between the brackets of a tuple, a list or a set. They go into a new slice each time.
func (c *compiler) items(nodes []syntax.Expr) func(*frame) []Value {
	if slices.ContainsFunc(nodes, isStarred) {
		push := c.push(nodes)
		return func(f *frame) []Value {
			base := len(f.t.args)
			push(f)
			items := f.t.cloneItems(f.t.args[base:])
			f.t.args = f.t.args[:base]
			return items
		}
	}
	values := c.operands(nodes)
	return func(f *frame) []Value {
		items := f.t.NewItems(len(values))
		for i, value := range values {
			items[i] = value.get(f)
		}
		return items
	}
}

func (c *compiler) dict(n *syntax.Dict) expr {
	keys := make([]expr, len(n.Keys))
	values := c.exprs(n.Values)
	at := c.site(n)
	for i, key := range n.Keys {
		keys[i] = c.optional(key, Value{})
	}
	return func(f *frame) Value {
		d := f.t.NewDict()
		for i := range keys {
			k, v := keys[i](f), values[i](f)
			f.at = at
			if k.IsAbsent() { // **v
				d.Update(f.t, f.t.mapping(v).Value())
			} else {
				d.Set(f.t, k, v)
			}
		}
		return d.Value()
	}
}

// mapping reads the operand of **.
func (t *Thread) mapping(v Value) *Dict {
	v = t.entriesOf(v)
	if v.Kind() != KindDict {
		panic(Raise(TypeError, "'%s' object is not a mapping", v.TypeName()))
	}
	return v.Dict()
}

// joined compiles an f-string.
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

// formatted compiles one field of an f-string.
func (c *compiler) formatted(n *syntax.FormattedValue) expr {
	value := c.expr(n.Value)
	spec := constant(Str(""))
	at := c.site(n)
	if n.FormatSpec != nil {
		spec = c.joined(n.FormatSpec)
	}
	return func(f *frame) Value {
		v := value(f)
		s := spec(f)
		f.at = at
		return Str(f.t.Format(f.t.convert(v, n.Conversion), s.Str()))
	}
}
