package parts

import (
	"maps"
	"slices"

	"github.com/grundy-dev/grundy/internal/python/syntax"
)

// block reads some statements, as far as they are reached.
func (r *reader) block(body []syntax.Stmt) {
	for _, statement := range body {
		if r.variables != nil {
			r.statement(statement)
		}
	}
}

func (r *reader) statement(statement syntax.Stmt) {
	r.editStatement(statement)
	switch s := statement.(type) {
	case *syntax.Pass:
	case *syntax.ExprStmt:
		r.expressionStatement(s.Value)
	case *syntax.Assign:
		r.assignAll(s.Targets, s.Value)
	case *syntax.AnnAssign:
		if s.Value != nil {
			r.assignAll([]syntax.Expr{s.Target}, s.Value)
		}
	case *syntax.AugAssign:
		r.augmentedAssign(s)
	case *syntax.Delete:
		r.deleteItem(s)
	case *syntax.Assert:
		r.requireOwn(s.Test, r.peek(s.Test))
	case *syntax.Raise:
		r.variables = nil
	case *syntax.FunctionDef:
		if len(s.DecoratorList) > 0 {
			r.refuse(s, "a decorator")
		}
		r.bind(s, s.Name, r.newFunction(s, s.Args))
	case *syntax.If:
		r.ifStatement(s)
	case *syntax.For:
		r.forLoop(s)
	case *syntax.While:
		r.whileLoop(s)
	case *syntax.Break:
		r.leaveLoop(s)
	case *syntax.Continue:
		r.frame.loop.continued = joinStates(r.frame.loop.continued, r.variables)
		r.variables = nil
	case *syntax.Return:
		r.returnStatement(s)
	default:
		r.refuse(s, "this statement")
	}
}

func (r *reader) expressionStatement(node syntax.Expr) {
	switch n := node.(type) {
	case *syntax.Yield:
		if n.Value == nil {
			r.refuse(n, "a yield of nothing")
		}
		r.yield(n, func() value { return many{}.with(r.expr(n.Value)) })
	case *syntax.YieldFrom:
		r.yield(n, func() value { return r.expr(n.Value) })
	default:
		r.outermost(node)
	}
}

// outermost reads the whole expression of a statement, which alone may change something.
func (r *reader) outermost(node syntax.Expr) value {
	call, isCall := node.(*syntax.Call)
	if !isCall || !is[*syntax.Attribute](call.Func) || changedBy(call.Func) == nil {
		return r.expr(node)
	}
	r.method(call, call.Func.(*syntax.Attribute))
	return own{}
}

// yield adds the items of a collection to those of the present generator.
func (r *reader) yield(at syntax.Node, collection func() value) {
	before := maps.Clone(r.variables)
	f := r.frame
	f.yielded = r.extended(at, f.yielded, r.turn != f.turn, collection())
	if !f.isRule {
		return
	}
	// What moves yields is copied at once. So a list that it was made of may be changed afterwards.
	for v, bound := range r.variables {
		was, wasList := before[v].value.(list)
		if now, isList := bound.value.(list); isList && wasList {
			now.aliased = was.aliased
			r.variables[v] = binding{now, bound.inTurn}
		}
	}
}

// extended gives a collection with the items of another. With isOlder, it was made before the present turn began.
func (r *reader) extended(at syntax.Node, collection many, isOlder bool, more value) many {
	added := r.asMany(at, more)
	perItem := isOlder || added.perItem
	isMixed := perItem != collection.perItem && len(collection.items) > 0
	if added.perItem && r.turn != nil || isMixed && len(added.items) > 0 {
		r.refuse(at, "a move that is not made in the turn of one item")
	}
	collection.perItem = collection.perItem || perItem
	return collection.with(added.items...)
}

func (r *reader) returnStatement(s *syntax.Return) {
	f := r.frame
	if r.turn != f.turn {
		r.refuse(s, "a return from the loop over the items")
	}
	var v value = own{}
	switch {
	case f.isRule && givesNothing(s.Value):
		v = many{}
	case s.Value != nil:
		v = r.expr(s.Value)
	}
	if f.returned != nil {
		v = join(f.returned, v)
	}
	f.returned = v
	f.exits = joinStates(f.exits, r.variables)
	r.variables = nil
}

// givesNothing reports whether the expression of a return, which may be nil, is None or an empty display.
func givesNothing(node syntax.Expr) bool {
	switch n := node.(type) {
	case *syntax.Constant:
		return n.Value == nil
	case *syntax.List:
		return len(n.Elts) == 0
	case *syntax.Tuple:
		return len(n.Elts) == 0
	}
	return node == nil
}

func (r *reader) ifStatement(s *syntax.If) {
	if r.skipsEnding(s) || r.skipsRepeats(s) {
		return
	}
	r.requireOwn(s.Test, r.peek(s.Test))
	r.either(func() { r.block(s.Body) }, func() { r.block(s.OrElse) })
}

// either reads two ways through the code, between which an own test chooses.
func (r *reader) either(first, second func()) {
	before := maps.Clone(r.variables)
	first()
	afterFirst := r.variables
	r.variables = before
	second()
	r.variables = joinStates(afterFirst, r.variables)
}

// skipsRepeats reads a statement that only keeps a move from being given twice, and reports whether it is one:
//
//	if to not in moves:          if to not in seen:
//	    moves.append(to)             seen.add(to)
//	                                 yield to
func (r *reader) skipsRepeats(s *syntax.If) bool {
	test, isTest := s.Test.(*syntax.Compare)
	if !isTest || len(s.OrElse) > 0 || len(s.Body) > 2 || !slices.Equal(test.Ops, []syntax.Operator{syntax.NotIn}) {
		return false
	}
	to, isName := test.Left.(*syntax.Name)
	seen, isInName := test.Comparators[0].(*syntax.Name)
	if !isName || !isInName || isOwn(r.peek(to)) || !is[many](r.peek(seen)) {
		return false
	}
	texts := []string{seen.ID + ".add(" + to.ID + ")", seen.ID + ".append(" + to.ID + ")"}
	if !slices.Contains(texts, r.code.Source(s.Body[0])) {
		return false
	}
	// In the second form, all that is in seen must have been yielded. So nothing else may touch it.
	const usesInForm = 3 // where it is made, tested and added to
	if len(s.Body) == 2 {
		isYield := r.frame.isRule && r.code.Source(s.Body[1]) == "yield "+to.ID
		startsEmpty := len(r.peek(seen).(many).items) == 0 || r.followed[s]
		if !isYield || !startsEmpty || countUses(r.frame.scope.Node, seen.ID) != usesInForm {
			return false
		}
	} else if !r.frame.isRule || !r.onlyReturns(seen.ID) {
		return false
	}
	r.followed[s] = true
	r.block(s.Body)
	return true
}

// onlyReturns reports whether the present function ends by returning a variable as it is, and has no other return.
func (r *reader) onlyReturns(name string) bool {
	body := r.frame.scope.Node.(*syntax.FunctionDef).Body
	returns := 0
	syntax.Inspect(r.frame.scope.Node, func(node syntax.Node) bool {
		if s, isReturn := node.(*syntax.Return); isReturn && !givesNothing(s.Value) {
			returns++
		}
		return true
	})
	return returns == 1 && r.code.Source(body[len(body)-1]) == "return "+name
}

func countUses(code syntax.Node, name string) (count int) {
	syntax.Inspect(code, func(node syntax.Node) bool {
		if n, isName := node.(*syntax.Name); isName && n.ID == name {
			count++
		}
		return true
	})
	return count
}

func (r *reader) assignAll(targets []syntax.Expr, node syntax.Expr) {
	v := r.outermost(node)
	if r.turn == nil && mayHoldIterator(v) && !r.isPlain(node) {
		v = foreign{node}
	}
	if len(targets) > 1 && !is[own](v) {
		r.refuse(node, "one list with two names")
	}
	for _, target := range targets {
		r.assign(target, v)
	}
}

// mayHoldIterator reports whether a value, or a part of it, may be an iterator that is not one over the items.
func mayHoldIterator(v value) bool {
	switch v := v.(type) {
	case tuple:
		return slices.ContainsFunc(v.items, mayHoldIterator)
	case many:
		return !v.perItem
	}
	return same(v, own{})
}

// eagerBuiltins use up the iterators that they are given, and make none.
var eagerBuiltins = []string{
	"abs", "all", "any", "bool", "dict", "frozenset", "int", "len", "list", "max", "min", "range", "set", "sorted",
	"sum", "tuple",
}

// isPlain reports whether an expression is sure to make no iterator, which one turn could use up for the others,
// and to hide no function, which could read what another turn has left.
func (r *reader) isPlain(node syntax.Node) bool {
	plain := true
	switch n := node.(type) {
	case *syntax.GeneratorExp, *syntax.Lambda:
		return false
	case *syntax.Name:
		return !is[function](r.peek(n))
	case *syntax.Call:
		if !slices.Contains(eagerBuiltins, r.builtin(n)) {
			return false
		}
		if len(n.Args) == 1 && len(n.Keywords) == 0 && is[*syntax.GeneratorExp](n.Args[0]) {
			node = n.Args[0]
		}
	}
	syntax.Children(node, func(child syntax.Node) { plain = plain && r.isPlain(child) })
	return plain
}

func (r *reader) assign(target syntax.Expr, v value) {
	switch t := target.(type) {
	case *syntax.Name:
		// A list that has a name may be added to, so its length is no longer known.
		if display, isDisplay := v.(tuple); isDisplay && display.isList {
			v = many{}.with(display.items...)
		}
		r.bind(t, t.ID, v)
	case *syntax.Tuple:
		r.unpack(t, t.Elts, v)
	case *syntax.List:
		r.unpack(t, t.Elts, v)
	case *syntax.Starred:
		r.assign(t.Value, v)
	case *syntax.Subscript:
		r.setItem(t, v)
	default:
		r.refuse(target, "this assignment")
	}
}

func (r *reader) unpack(at syntax.Node, targets []syntax.Expr, v value) {
	display, isDisplay := v.(tuple)
	hasStar := slices.ContainsFunc(targets, func(t syntax.Expr) bool { return is[*syntax.Starred](t) })
	for i, target := range targets {
		switch {
		case isDisplay && !hasStar && len(display.items) == len(targets):
			r.assign(target, display.items[i])
		case isOwn(v):
			r.assign(target, own{})
		default:
			r.assign(target, foreign{at})
		}
	}
}
