package parts

import (
	"slices"

	"github.com/grundy-dev/grundy/internal/python/effects"
	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/python/syntax"
	"github.com/grundy-dev/grundy/internal/rules/grundymod"
)

func (r *reader) call(n *syntax.Call) value {
	if called, isMethod := n.Func.(*syntax.Attribute); isMethod {
		return r.readingMethod(n, called)
	}
	if name := r.builtin(n); name != "" {
		if v := r.callBuiltin(name, n); v != nil {
			return v
		}
	}
	global, isGlobal := r.global(n.Func)
	if isGlobal && global == grundymod.MoveClass.Value() {
		return r.newMove(n)
	}
	called := r.expr(n.Func)
	args := slices.Concat(r.values(n.Args), r.keywordValues(n))
	result := r.computedFrom(n, append(args, called)...)
	if isOwn(result) {
		return result
	}
	if definition := definitionOf(r.module, r.code, global); isGlobal && definition != nil {
		called = function{node: definition}
	}
	if f, isFunction := called.(function); isFunction {
		return r.callFunction(n, f, args)
	}
	return result
}

// definitionOf gives the def or lambda of a function of the file's top level, with no wrapper but a cache, or nil.
func definitionOf(module *eval.Module, code *syntax.File, v eval.Value) syntax.Node {
	if v.IsAbsent() {
		return nil
	}
	if effects.IsCache(v) {
		cache := v
		if module.Try(func(t *eval.Thread) { v = t.GetAttr(cache, "__wrapped__") }) != nil {
			return nil
		}
	}
	if v.Kind() != eval.KindFunction || v.Function().File() != code {
		return nil
	}
	scope := v.Function().Scope()
	if scope.Parent != scope.Module() {
		return nil
	}
	return scope.Node
}

func (r *reader) keywordValues(n *syntax.Call) (values []value) {
	for _, keyword := range n.Keywords {
		values = append(values, r.expr(keyword.Value))
	}
	return values
}

// newFunction reads a def or a lambda within a function.
func (r *reader) newFunction(node syntax.Node, parameters *syntax.Arguments) value {
	for _, given := range slices.Concat(parameters.Defaults, parameters.KwDefaults) {
		if given != nil && !is[*syntax.Constant](given) {
			r.refuse(given, "this default")
		}
	}
	return function{node, r.frame}
}

// codeOf gives the parameters and the body of a def or a lambda.
func codeOf(node syntax.Node) (*syntax.Arguments, []syntax.Stmt) {
	if def, isDef := node.(*syntax.FunctionDef); isDef {
		return def.Args, def.Body
	}
	lambda := node.(*syntax.Lambda)
	return lambda.Args, []syntax.Stmt{&syntax.Return{Span: lambda.Span, Value: lambda.Body}}
}

// callFunction reads the body of a helper, for some positional arguments followed by those of the call's keywords.
func (r *reader) callFunction(n *syntax.Call, f function, args []value) value {
	parameters, _ := codeOf(f.node)
	names := r.code.Scope(f.node).Locals[:len(parameters.All())]
	hasStar := slices.ContainsFunc(n.Args, func(arg syntax.Expr) bool { return is[*syntax.Starred](arg) })
	if hasStar || parameters.VarArg != nil || parameters.KwArg != nil || len(n.Args) > len(names) {
		return foreign{n}
	}
	bound := slices.Repeat([]value{own{}}, len(names)) // a default is own
	copy(bound, args[:len(n.Args)])
	for i, keyword := range n.Keywords {
		at := slices.Index(names, keyword.Arg)
		if at < 0 {
			return foreign{n}
		}
		bound[at] = args[len(n.Args)+i]
	}
	// What is made outside a turn, for this call alone, may be an iterator that the helper's turns share.
	if r.turn == nil && slices.ContainsFunc(args, mayHoldIterator) && !r.hasPlainArguments(n) {
		return foreign{n}
	}
	r.followed[n] = true
	return r.run(f, bound, false)
}

func (r *reader) hasPlainArguments(n *syntax.Call) bool {
	plain := true
	syntax.Children(n, func(child syntax.Node) { plain = plain && r.isPlain(child) })
	return plain
}

// run reads the body of a function, with a value for each parameter, and describes what it gives.
func (r *reader) run(called function, args []value, isRule bool) (result value) {
	r.within(called.node, called.outer, func(f *frame) {
		f.isRule = isRule
		for i, arg := range args {
			r.assign(&syntax.Name{ID: f.scope.Locals[i]}, arg)
		}
		_, body := codeOf(called.node)
		r.block(body)
		if r.variables != nil {
			r.returnStatement(&syntax.Return{Span: called.node.Range()})
		}
		if f.exits == nil {
			r.refuse(called.node, "a function that always raises an error")
		}
		r.variables, result = f.exits, f.returned
		if f.scope.Yields {
			result = f.yielded
		}
	})
	return result
}

// newMove reads a Move. Its label has no bearing on who wins, and so may be foreign.
func (r *reader) newMove(n *syntax.Call) value {
	const toAndLabel = 2
	isLabel := func(keyword *syntax.Keyword) bool { return keyword.Arg == "label" }
	hasOnlyLabel := len(n.Keywords) == 0 || len(n.Keywords) == 1 && isLabel(n.Keywords[0])
	hasStar := slices.ContainsFunc(n.Args, func(arg syntax.Expr) bool { return is[*syntax.Starred](arg) })
	if len(n.Args) == 0 || len(n.Args) > toAndLabel || !hasOnlyLabel || hasStar {
		r.refuse(n, "a Move with more than a position and a label")
	}
	if name := n.Func.(*syntax.Name).ID; !slices.Contains(r.moveNames, name) {
		r.moveNames = append(r.moveNames, name)
	}
	r.keywordValues(n)
	return move{r.values(n.Args)[0]}
}

// readingMethod reads a call of a method within an expression.
func (r *reader) readingMethod(n *syntax.Call, called *syntax.Attribute) value {
	if changedBy(called) != nil {
		r.refuse(n, "a change in place within an expression")
	}
	receiver := r.peek(called.Value)
	args := slices.Concat(r.values(n.Args), r.keywordValues(n))
	l, isList := receiver.(list)
	switch {
	case isList && called.Attr == "copy" && len(args) == 0:
		r.WantsLists = r.WantsLists || l.class == givenClass
		return l.copied(listClass)
	case isList && called.Attr == "index" && len(args) == 1 && l.isWhole() && same(args[0], own{l.ownItem}):
		// The first equal item then stands for the singled-out one. That is the same only if there is one list.
		if r.turn != nil && !r.turn.knowsIndex && len(r.Lists) == 1 {
			return index{}
		}
	}
	return r.computedFrom(n, append(args, receiver)...)
}

// callBuiltin reads a call that takes a list apart or makes one anew. It gives nil for any other.
func (r *reader) callBuiltin(name string, n *syntax.Call) value {
	if len(n.Args) == 0 && len(n.Keywords) == 0 && (name == "list" || name == "set") {
		return many{}
	}
	followed := []string{"enumerate", "filter", "len", "list", "range", "reversed", "set", "sorted", "tuple", "zip"}
	if len(n.Args) == 0 || !slices.Contains(followed, name) {
		return nil
	}
	var args []value
	for _, arg := range n.Args {
		args = append(args, r.peek(arg))
	}
	r.editBuiltin(name, n, args)
	switch {
	case areOwn(args) || len(n.Keywords) > 0 && name != "sorted":
		return nil
	case name == "enumerate" || name == "zip" || name == "range":
		return r.overItems(name, n, args)
	case name == "filter" && len(args) == 2 && givesNothing(n.Args[0]) && is[list](args[1]):
		return r.filtered(n, args[1].(list), itemTest{target: "item", test: "item"})
	case len(args) > 1:
		return nil
	}
	return r.ofCollection(name, n, args[0])
}

// ofCollection reads a builtin whose one argument is not own.
func (r *reader) ofCollection(name string, n *syntax.Call, arg value) value {
	if name == "set" {
		return r.asSet(n, arg)
	}
	if items, isMany := arg.(many); isMany && name != "len" && name != "filter" {
		r.expr(n.Args[0]) // reversed holds on to it
		items.inOrder, items.aliased = items.inOrder && (name == "list" || name == "tuple"), false
		return items
	}
	l, isList := arg.(list)
	switch {
	case !isList:
	case name == "len" && l.isAligned():
		return length{}
	case name == "list" || name == "tuple":
		return l.copied(classOf(name == "list"))
	case name == "sorted":
		return r.sorted(n, l.copied(listClass))
	}
	return r.computedFrom(n, arg)
}

// sorted describes a list after it is sorted. Whatever the key, that keeps its items.
func (r *reader) sorted(n *syntax.Call, l list) value {
	// A key is called once for every item, so it must have no iterator to use up.
	for _, keyword := range n.Keywords {
		if !r.readsNoVariable(keyword.Value) {
			return foreign{n}
		}
	}
	if !l.before || !l.after || l.lead > 0 {
		return foreign{n}
	}
	l.order = Unknown
	switch {
	case len(n.Keywords) == 0:
		l.order = Rising
	case len(n.Keywords) == 1 && r.code.Source(n.Keywords[0]) == "reverse=True":
		l.order = Falling
	}
	return l.withOwn(l.count)
}

// readsNoVariable reports whether an expression reads only globals, and the parameters of a lambda that it is.
func (r *reader) readsNoVariable(node syntax.Expr) bool {
	var parameters syntax.Expr = &syntax.Tuple{}
	if lambda, isLambda := node.(*syntax.Lambda); isLambda {
		var names []syntax.Expr
		for _, parameter := range lambda.Args.All() {
			names = append(names, &syntax.Name{ID: parameter.Arg})
		}
		parameters = &syntax.Tuple{Elts: names}
	}
	_, readsNone := r.itemTest(parameters, node)
	return readsNone
}

// asSet describes the set of a value's items. Equal items have the same moves, so it is enough that one has a turn.
func (r *reader) asSet(at syntax.Node, v value) value {
	if l, isList := v.(list); isList && l.isWhole() && len(r.Lists) == 1 {
		v = r.asMany(at, l)
	}
	items, isMany := v.(many)
	if !isMany || items.perItem && len(r.Lists) > 1 && areOwn(items.items) {
		return r.computedFrom(at, v)
	}
	items.inOrder, items.aliased = false, false
	return items
}

// overItems reads an enumerate, a zip or a range that has an item for each of the list's.
func (r *reader) overItems(name string, n *syntax.Call, args []value) value {
	each := func(item value) value { return many{items: []value{item}, perItem: true, inOrder: true} }
	var start int64
	switch {
	case name == "range" && len(args) == 1 && is[length](args[0]):
		return each(index{})
	case name == "range":
		return foreign{n}
	case name == "enumerate" && len(args) == 2:
		var isSmall bool
		start, isSmall = smallInt(n.Args[1])
		if !isSmall {
			return foreign{n}
		}
		args = args[:1]
	}
	var zipped tuple
	for _, arg := range args {
		if l, isList := arg.(list); isList && l.isWhole() {
			arg = r.asMany(n, l)
		}
		items, isMany := arg.(many)
		if !isMany || !items.inOrder {
			return foreign{n}
		}
		zipped.items = append(zipped.items, items.items[0])
	}
	if name == "enumerate" {
		return each(tuple{items: []value{index{start}, zipped.items[0]}})
	}
	return each(zipped)
}
