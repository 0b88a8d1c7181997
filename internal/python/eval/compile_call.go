package eval

import (
	"slices"

	"github.com/grundy-dev/grundy/internal/python/syntax"
)

// push compiles the pushing of values on to Thread.args. For a starred one, its items are pushed.
func (c *compiler) push(nodes []syntax.Expr) func(*frame) {
	values := make([]operand, len(nodes))
	stars := make([]site, len(nodes)) // nowhere for a value with no star
	for i, node := range nodes {
		if starred, ok := node.(*syntax.Starred); ok {
			stars[i] = c.site(starred)
			node = starred.Value
		}
		values[i] = c.operand(node)
	}
	return func(f *frame) {
		t := f.t
		for i, value := range values {
			v := value.get(f)
			if stars[i] == nowhere {
				t.args = append(t.args, v)
				continue
			}
			f.at = stars[i]
			items := t.view(v)
			t.Reserve(len(items), 2*valueBytes) // on the stack, and in what is made of them
			t.args = append(t.args, items...)
		}
	}
}

// arguments compiles the pushing of a call's arguments, which gives the names of the keyword ones.
func (c *compiler) arguments(n *syntax.Call) func(*frame) []string {
	var names []string // "" for a **mapping
	var keywordValues []syntax.Expr
	for _, keyword := range n.Keywords {
		names = append(names, keyword.Arg)
		keywordValues = append(keywordValues, keyword.Value)
	}
	if !slices.Contains(names, "") {
		push := c.push(slices.Concat(n.Args, keywordValues))
		return func(f *frame) []string {
			push(f)
			return names
		}
	}
	push := c.push(n.Args)
	values := c.exprs(keywordValues)
	at := c.site(n)
	return func(f *frame) (pushedNames []string) {
		push(f)
		for i, value := range values {
			v := value(f)
			f.at = at
			pushedNames = f.t.pushKeywords(pushedNames, names[i], v)
		}
		f.t.checkDistinct(pushedNames)
		return pushedNames
	}
}

// pushKeywords pushes name=v or, if name is "", each entry of **v. It appends their names to names.
func (t *Thread) pushKeywords(names []string, name string, v Value) []string {
	if name != "" {
		t.args = append(t.args, v)
		return append(names, name)
	}
	for key, item := range t.mapping(v).All() {
		names = append(names, ToStr(key))
		t.args = append(t.args, item)
	}
	return names
}

// checkDistinct raises TypeError if a keyword comes twice.
func (t *Thread) checkDistinct(keywords []string) {
	for i, keyword := range keywords {
		t.Work(i / movedItemsPerStep)
		if slices.Contains(keywords[:i], keyword) {
			panic(Raise(TypeError, "got multiple values for keyword argument '%s'", keyword))
		}
	}
}

func (c *compiler) call(n *syntax.Call) expr {
	if attribute, ok := n.Func.(*syntax.Attribute); ok {
		return c.methodCall(n, attribute)
	}
	if super := c.bareSuper(n); super != nil {
		return super
	}
	callee := c.expr(n.Func)
	at := c.site(n)
	if !isPlainCall(n) && !hasStar(n) {
		call := c.keywordCall(n)
		return func(f *frame) Value { return call.run(f, callee(f)) }
	}
	if !isPlainCall(n) {
		arguments := c.arguments(n)
		return func(f *frame) Value {
			fn := callee(f)
			base := len(f.t.args)
			names := arguments(f)
			f.at = at
			return f.t.callPushed(fn, base, names)
		}
	}
	args := c.operands(n.Args)
	return func(f *frame) Value { return f.call(at, callee(f), args) }
}

// isPlainCall reports whether all the arguments are positional, with no star.
func isPlainCall(n *syntax.Call) bool { return n.Keywords == nil && !hasStar(n) }

// hasStar reports whether there is a * or a ** among the arguments.
func hasStar(n *syntax.Call) bool {
	isMapping := func(keyword *syntax.Keyword) bool { return keyword.Arg == "" }
	return slices.ContainsFunc(n.Args, isStarred) || slices.ContainsFunc(n.Keywords, isMapping)
}

// call evaluates some positional arguments, and calls fn on them.
func (f *frame) call(at site, fn Value, args []operand) Value {
	t := f.t
	if fn.Kind() == KindFunction && fn.Function().fillsExactly(len(args)) {
		// This is the commonest call. Its arguments go straight into the new frame.
		inner := t.newFrame(fn.Function().code)
		for i, arg := range args {
			inner.slots[i] = arg.get(f)
		}
		f.at = at
		return t.enter(fn.Function(), inner)
	}
	switch quick := builtinOf(fn); {
	case quick == nil:
	case len(args) == 1 && quick.ofOne != nil:
		a := args[0].get(f)
		f.at = at
		if result := quick.ofOne(t, a); !result.IsAbsent() {
			return result
		}
		return t.Call(fn, a)
	case len(args) == 2 && quick.ofTwo != nil:
		a, b := args[0].get(f), args[1].get(f)
		f.at = at
		if result := quick.ofTwo(t, a, b); !result.IsAbsent() {
			return result
		}
		return t.Call(fn, a, b)
	}
	base := len(t.args)
	f.push(args)
	f.at = at
	return t.callPushed(fn, base, nil)
}

func (f *frame) push(args []operand) {
	for _, arg := range args {
		v := arg.get(f) // before t.args is read, since a call within it may move the stack
		f.t.args = append(f.t.args, v)
	}
}
