package eval

import (
	"slices"

	"github.com/grundy-dev/grundy/internal/python/syntax"
)

// push compiles the pushing of values, starred ones spread, on to Thread.args.
func (c *compiler) push(nodes []syntax.Expr) func(*frame) {
	values, stars := make([]expr, len(nodes)), make([]site, len(nodes))
	for i, node := range nodes {
		if starred, ok := node.(*syntax.Starred); ok {
			node, stars[i] = starred.Value, c.site(starred)
		}
		values[i] = c.expr(node)
	}
	return func(f *frame) {
		t := f.t
		for i, value := range values {
			v := value(f)
			if stars[i] == 0 {
				t.args = append(t.args, v)
				continue
			}
			f.at = stars[i]
			items := t.view(v)
			t.Reserve(len(items), 2*valueBytes)
			t.args = append(t.args, items...)
		}
	}
}

// arguments compiles the pushing of a call's arguments, which gives the names of the keyword ones.
func (c *compiler) arguments(n *syntax.Call) func(*frame) []string {
	nodes, names := slices.Clone(n.Args), []string(nil)
	for _, keyword := range n.Keywords {
		nodes, names = append(nodes, keyword.Value), append(names, keyword.Arg)
	}
	if !slices.Contains(names, "") {
		push := c.push(nodes)
		return func(f *frame) []string {
			push(f)
			return names
		}
	}
	push, values, at := c.push(n.Args), c.exprs(nodes[len(n.Args):]), c.site(n)
	return func(f *frame) (spread []string) {
		push(f)
		for i, value := range values {
			v := value(f)
			f.at = at
			if names[i] != "" {
				spread, f.t.args = append(spread, names[i]), append(f.t.args, v)
				continue
			}
			for key, v := range mapping(v).All() {
				spread, f.t.args = append(spread, ToStr(key)), append(f.t.args, v)
			}
		}
		for i, name := range spread {
			f.t.Work(i >> 4)
			if slices.Contains(spread[:i], name) {
				panic(Raise(TypeError, "got multiple values for keyword argument '%s'", name))
			}
		}
		return spread
	}
}

func (c *compiler) call(n *syntax.Call) expr {
	if attribute, ok := n.Func.(*syntax.Attribute); ok {
		return c.methodCall(n, attribute)
	}
	callee, at := c.expr(n.Func), c.site(n)
	if n.Keywords != nil || slices.ContainsFunc(n.Args, isStarred) {
		arguments := c.arguments(n)
		return func(f *frame) Value {
			fn, base := callee(f), len(f.t.args)
			names := arguments(f)
			f.at = at
			return f.t.callPushed(fn, base, names)
		}
	}
	args := c.exprs(n.Args)
	return func(f *frame) Value {
		t, fn := f.t, callee(f)
		if fn.Kind() == KindFunction {
			if function := fn.Function(); function.positional == len(args) && len(function.parameters) == len(args) {
				inner := t.newFrame(function.code)
				for i, arg := range args {
					inner.slots[i] = arg(f)
				}
				f.at = at
				return t.enter(function, inner)
			}
		}
		base := len(t.args)
		for _, arg := range args {
			v := arg(f)
			t.args = append(t.args, v)
		}
		f.at = at
		return t.callPushed(fn, base, nil)
	}
}

// methodCall remembers the method that the last type had, and makes no bound method.
func (c *compiler) methodCall(n *syntax.Call, attribute *syntax.Attribute) expr {
	object, arguments, at, attributeAt := c.expr(attribute.Value), c.arguments(n), c.site(n), c.site(attribute)
	var lastType *Type
	var lastMethod *Builtin
	return func(f *frame) Value {
		t, o, base := f.t, object(f), len(f.t.args)
		if typ := o.Type(); typ != lastType {
			lastType, lastMethod = typ, typ.method(attribute.Attr)
			if slices.Contains(typ.AttrNames, attribute.Attr) { // a field named count hides the method
				lastMethod = nil
			}
		}
		if method := lastMethod; method != nil {
			t.args = append(t.args, o)
			names := arguments(f)
			f.at = at
			return t.callBuiltin(method, 1, base, names)
		}
		f.at = attributeAt
		fn := t.GetAttr(o, attribute.Attr)
		names := arguments(f)
		f.at = at
		return t.callPushed(fn, base, names)
	}
}
