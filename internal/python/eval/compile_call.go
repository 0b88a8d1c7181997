package eval

import (
	"slices"

	"github.com/grundy-dev/grundy/internal/python/syntax"
)

// push compiles the pushing of values on to Thread.args. For a starred one, its items are pushed.
func (c *compiler) push(nodes []syntax.Expr) func(*frame) {
	values := make([]expr, len(nodes))
	stars := make([]site, len(nodes)) // nowhere for a value with no star
	for i, node := range nodes {
		if starred, ok := node.(*syntax.Starred); ok {
			stars[i] = c.site(starred)
			node = starred.Value
		}
		values[i] = c.expr(node)
	}
	return func(f *frame) {
		t := f.t
		for i, value := range values {
			v := value(f)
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
	for key, item := range mapping(v).All() {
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
	if n.Keywords != nil || slices.ContainsFunc(n.Args, isStarred) {
		arguments := c.arguments(n)
		return func(f *frame) Value {
			fn := callee(f)
			base := len(f.t.args)
			names := arguments(f)
			f.at = at
			return f.t.callPushed(fn, base, names)
		}
	}
	args := c.exprs(n.Args)
	return func(f *frame) Value {
		t := f.t
		fn := callee(f)
		if fn.Kind() == KindFunction && fn.Function().fillsExactly(len(args)) {
			// This is the commonest call. Its arguments go straight into the new frame.
			inner := t.newFrame(fn.Function().code)
			for i, arg := range args {
				inner.slots[i] = arg(f)
			}
			f.at = at
			return t.enter(fn.Function(), inner)
		}
		base := len(t.args)
		for _, arg := range args {
			v := arg(f) // before t.args is read, since a call within it may move the stack
			t.args = append(t.args, v)
		}
		f.at = at
		return t.callPushed(fn, base, nil)
	}
}

// methodCall compiles object.name(...). It makes no bound method, and looks the method up only when the object's type
// differs from the last time. The closure may keep that state, since a module is for one goroutine at a time.
func (c *compiler) methodCall(n *syntax.Call, callee *syntax.Attribute) expr {
	owner := c.expr(callee.Value)
	arguments := c.arguments(n)
	at := c.site(n)
	attributeAt := c.site(callee)
	var lastType *Type
	var lastMethod *Builtin
	var lastAttribute *attribute
	return func(f *frame) Value {
		t := f.t
		object := owner(f)
		base := len(f.t.args)
		if typ := object.Type(); typ != lastType {
			lastType, lastMethod = typ, typ.method(callee.Attr)
			if slices.Contains(typ.AttrNames, callee.Attr) { // a named tuple's field hides the method
				lastMethod = nil
			}
			lastAttribute = nil
			if typ.User != nil {
				lastMethod, lastAttribute = nil, typ.User.attribute(callee.Attr)
			}
		}
		if a := lastAttribute; a != nil && a.slot == noSlot && a.Kind == MethodMember {
			fn := a.Function
			t.args = append(t.args, object)
			names := arguments(f)
			f.at = at
			return t.callPushed(fn, base, names)
		}
		if method := lastMethod; method != nil { // a copy, since the arguments may come through here again
			t.args = append(t.args, object)
			names := arguments(f)
			f.at = at
			return t.callBuiltin(method, withInstance, base, names)
		}
		f.at = attributeAt
		fn := t.GetAttr(object, callee.Attr)
		names := arguments(f)
		f.at = at
		return t.callPushed(fn, base, names)
	}
}
