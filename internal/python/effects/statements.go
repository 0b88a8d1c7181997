package effects

import (
	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/python/syntax"
)

// reader reads the code of one scope.
type reader struct {
	*reading
	code     *definition
	scope    *syntax.Scope
	function *function // that return and yield belong to; nil in a lone expression
}

func (r *reading) within(code *definition, scope *syntax.Scope) *reader {
	return &reader{reading: r, code: code, scope: scope}
}

// reachFunction gives the function of a def or a lambda, which each pass reads from now on.
func (r *reading) reachFunction(code *definition, scope *syntax.Scope) *function {
	key := functionKey{code, scope}
	if known := r.functions[key]; known != nil {
		return known
	}
	f := &function{functionKey: key}
	switch node := scope.Node.(type) {
	case *syntax.FunctionDef:
		f.args = node.Args
	case *syntax.Lambda:
		f.args = node.Args
	}
	if scope.Yields {
		f.result = newIterator
	}
	r.functions[key] = f
	r.reached = append(r.reached, f)
	r.grew = true
	return f
}

// read makes one pass over a function.
func (r *reading) read(f *function) {
	body := r.within(f.code, f.scope)
	body.function = f
	if f.escaped {
		r.pass(f, arguments{spread: r.passed})
		r.widen(&r.returned, f.result)
	}
	switch node := f.scope.Node.(type) {
	case *syntax.FunctionDef:
		body.statements(node.Body)
	case *syntax.Lambda:
		r.place = f.code.file.Place(node)
		r.widen(&f.result, body.expr(node.Body))
	}
}

func (r *reader) statements(bodies ...[]syntax.Stmt) {
	for _, body := range bodies {
		for _, statement := range body {
			r.place = r.code.file.Place(statement)
			r.statement(statement)
		}
	}
}

func (r *reader) statement(node syntax.Stmt) {
	switch n := node.(type) {
	case *syntax.Pass, *syntax.Break, *syntax.Continue, *syntax.Global, *syntax.Nonlocal:
	case *syntax.ExprStmt:
		r.expr(n.Value)
	case *syntax.Assert:
		r.expr(n.Test)
		r.widen(&r.stored, r.expr(n.Msg))
	case *syntax.Raise:
		// A handler finds what is raised as it finds what is stored.
		r.widen(&r.stored, r.expr(n.Exc).or(r.expr(n.Cause)))
	case *syntax.Return:
		r.widen(&r.function.result, r.expr(n.Value))
	case *syntax.Assign:
		value := r.expr(n.Value)
		for _, target := range n.Targets {
			r.assign(target, value)
		}
	case *syntax.AnnAssign:
		if n.Value != nil {
			r.assign(n.Target, r.expr(n.Value))
		}
	case *syntax.AugAssign:
		r.augmented(n)
	case *syntax.Delete:
		for _, target := range n.Targets {
			r.assign(target, reach{})
		}
	case *syntax.If:
		r.expr(n.Test)
		r.statements(n.Body, n.OrElse)
	case *syntax.While:
		r.expr(n.Test)
		r.statements(n.Body, n.OrElse)
	case *syntax.For:
		r.assign(n.Target, r.itemOf(r.expr(n.Iter)))
		r.statements(n.Body, n.OrElse)
	case *syntax.Try:
		r.try(n)
	case *syntax.With:
		r.with(n)
	case *syntax.Match:
		r.match(n)
	case *syntax.FunctionDef:
		r.define(n)
	case *syntax.Import:
		r.imports(n.Names)
	case *syntax.ImportFrom:
		r.imports(n.Names)
	default:
		r.report("has a kind of statement whose effects are not known")
	}
}

// local gives the variable of a name, unless that is kept.
func (r *reader) local(name string) (variable, bool) {
	owner := r.scope.Owner(name)
	for outer := owner.Parent; outer != nil; outer = outer.Parent {
		if outer == r.code.surroundings {
			return variable{r.code, owner, name}, true
		}
	}
	return variable{}, false
}

func (r *reader) bind(name string, value reach) {
	if name == "" { // a pattern or a handler that names nothing
		return
	}
	v, isLocal := r.local(name)
	if !isLocal {
		r.report("assigns " + name + ", which outlasts the call")
		return
	}
	r.widenVariable(v, value)
}

func (r *reader) assign(target syntax.Expr, value reach) {
	switch n := target.(type) {
	case *syntax.Name:
		r.bind(n.ID, value)
	case *syntax.Tuple:
		r.unpack(n.Elts, value)
	case *syntax.List:
		r.unpack(n.Elts, value)
	case *syntax.Starred:
		r.assign(n.Value, value.inContainer())
	case *syntax.Subscript:
		whole := value
		if _, isSlice := n.Slice.(*syntax.Slice); isSlice {
			value = r.itemOf(value)
		}
		key := r.expr(n.Slice)
		container := r.expr(n.Value)
		r.modify(container, value.or(key))
		r.changeItem(container, whole.or(key))
	case *syntax.Attribute:
		r.assignAttribute(r.expr(n.Value), n.Attr, value)
	}
}

func (r *reader) unpack(targets []syntax.Expr, value reach) {
	for _, target := range targets {
		r.assign(target, r.itemOf(value))
	}
}

// augmented reads x += y and its kin, which change x in place if it is a list, a set or a dict.
func (r *reader) augmented(n *syntax.AugAssign) {
	old, operand := r.expr(n.Target), r.expr(n.Value)
	bySpecial := r.changeInPlace(old, operand)
	if !combinesContainers(n.Op) || n.Op != syntax.Mult && isNumberLiteral(n.Value) {
		r.assign(n.Target, bySpecial)
		return
	}
	if old.changeable.itself() {
		r.modify(old, r.itemOf(operand))
	}
	r.assign(n.Target, old.or(operand.copied()).or(bySpecial))
}

func isNumberLiteral(node syntax.Expr) bool {
	constant, isConstant := node.(*syntax.Constant)
	if !isConstant {
		return false
	}
	_, isInt := constant.Value.(int64)
	return isInt
}

func (r *reader) try(n *syntax.Try) {
	r.statements(n.Body, n.OrElse, n.FinalBody)
	for _, handler := range n.Handlers {
		r.expr(handler.Type)
		r.bind(handler.Name, r.anyPartOf(newContainer))
		r.statements(handler.Body)
	}
}

func (r *reader) with(n *syntax.With) {
	raised := r.anyPartOf(newContainer.or(aFunction)) // an exception and its class
	for _, item := range n.Items {
		manager := r.expr(item.ContextExpr)
		entered := r.callMembers(manager, "__enter__", arguments{})
		if manager.changeable.itself() { // it may be a nullcontext, which gives what it holds
			entered = entered.or(r.anyPartOf(manager))
		}
		r.assign(item.OptionalVars, entered)
		r.callMembers(manager, "__exit__", arguments{spread: raised.or(r.anyClass())})
	}
	r.statements(n.Body)
}

func (r *reader) match(n *syntax.Match) {
	captured := r.anyPartOf(r.expr(n.Subject))
	if captured.instance != 0 {
		captured = r.anyPartOf(captured.or(r.matchedAttributes(n, captured)))
	}
	for _, branch := range n.Cases {
		syntax.Inspect(branch.Pattern, func(node syntax.Node) bool {
			switch pattern := node.(type) {
			case *syntax.MatchValue:
				r.expr(pattern.Value) // it may have an __eq__
			case *syntax.MatchAs:
				r.bind(pattern.Name, captured)
			case *syntax.MatchStar:
				r.bind(pattern.Name, captured.inContainer())
			case *syntax.MatchMapping:
				r.bind(pattern.Rest, captured.inContainer())
			}
			return true
		})
		r.expr(branch.Guard)
		r.statements(branch.Body)
	}
}

// matchedAttributes gives the reach of those that the class patterns of a match statement may read from classes.
func (r *reader) matchedAttributes(n *syntax.Match, subject reach) (found reach) {
	var names []string
	syntax.Inspect(n, func(node syntax.Node) bool {
		if pattern, isClass := node.(*syntax.MatchClass); isClass {
			names = append(names, pattern.KwdAttrs...)
		}
		return true
	})
	for _, m := range r.members("__match_args__") {
		for _, name := range itemsOf(r.module, m.Value) {
			if name.Kind() == eval.KindStr {
				names = append(names, name.Str())
			}
		}
	}
	for _, name := range names {
		found = found.or(r.memberAttribute(subject, name))
	}
	return found
}

func (r *reader) define(n *syntax.FunctionDef) {
	defined := r.closure(n, n.Args)
	for _, decorator := range n.DecoratorList {
		defined = defined.or(r.callOf(decorator, arguments{positional: []reach{defined}}))
	}
	r.bind(n.Name, defined)
}

// imports reads an import within a function. What it binds counts as a function of which nothing is known.
func (r *reader) imports(names []*syntax.Alias) {
	for _, name := range names {
		r.bind(name.Binds(), unknownFunction)
	}
}
