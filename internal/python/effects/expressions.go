package effects

import (
	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/python/syntax"
)

// expr reads an expression, which may be nil, and gives the reach of its value.
func (r *reader) expr(node syntax.Expr) reach { return r.see(r.reachOf(node)) }

func (r *reader) reachOf(node syntax.Expr) reach {
	if kept, isKept := r.keptValue(node); isKept {
		return r.mention(kept)
	}
	switch n := node.(type) {
	case nil, *syntax.Constant:
		return reach{}
	case *syntax.Name:
		return r.name(n.ID)
	case *syntax.NamedExpr:
		value := r.expr(n.Value)
		r.bind(n.Target.ID, value)
		return value
	case *syntax.BoolOp:
		return r.anyOf(n.Values...)
	case *syntax.IfExp:
		r.expr(n.Test)
		return r.anyOf(n.Body, n.OrElse)
	case *syntax.BinOp:
		operands := r.anyOf(n.Left, n.Right)
		if combinesContainers(n.Op) {
			return operands.copied().or(r.byOperator(operands))
		}
		return r.byOperator(operands)
	case *syntax.UnaryOp:
		operand := r.expr(n.Operand)
		if n.Op != syntax.Not {
			return operand.copied().or(r.byOperator(operand)) // +counter is a new Counter
		}
		return reach{}
	case *syntax.Tuple:
		return r.anyOf(n.Elts...).inTuple()
	case *syntax.List:
		return r.anyOf(n.Elts...).inContainer()
	case *syntax.Set:
		return r.anyOf(n.Elts...).inContainer()
	case *syntax.Dict:
		return r.dict(n)
	case *syntax.Starred:
		return r.itemOf(r.expr(n.Value))
	case *syntax.ListComp:
		return r.comprehension(n, n.Generators, n.Elt).inContainer()
	case *syntax.SetComp:
		return r.comprehension(n, n.Generators, n.Elt).inContainer()
	case *syntax.DictComp:
		return r.comprehension(n, n.Generators, n.Key, n.Value).inContainer()
	case *syntax.GeneratorExp:
		return r.comprehension(n, n.Generators, n.Elt).inTuple().or(newIterator)
	case *syntax.Subscript:
		return r.subscript(n)
	case *syntax.Attribute:
		return r.attribute(n)
	case *syntax.Call:
		return r.callOf(n.Func, r.arguments(n))
	case *syntax.Lambda:
		return r.closure(n, n.Args)
	case *syntax.Yield:
		return r.yield(r.expr(n.Value))
	case *syntax.YieldFrom:
		return r.yield(r.itemOf(r.expr(n.Value)))
	case *syntax.Compare:
		if r.expr(n.Left).or(r.anyOf(n.Comparators...)).instance != 0 {
			return r.specials.comparison
		}
		return reach{}
	case *syntax.JoinedStr, *syntax.FormattedValue, *syntax.Slice:
		syntax.Children(n, func(child syntax.Node) { r.expr(child.(syntax.Expr)) })
		return reach{}
	}
	r.report("has a kind of expression whose effects are not known")
	return reach{}
}

// anyOf reads some expressions, and gives the reach of a value that is any one of them.
func (r *reader) anyOf(nodes ...syntax.Expr) (all reach) {
	for _, node := range nodes {
		all = all.or(r.expr(node))
	}
	return all
}

// combinesContainers reports whether an operator works on lists, sets or dicts.
func combinesContainers(op syntax.Operator) bool {
	switch op {
	case syntax.Add, syntax.Sub, syntax.Mult, syntax.BitOr, syntax.BitAnd, syntax.BitXor:
		return true
	}
	return false
}

// keptValue gives the value of a name that is kept, or of a member of a module.
func (r *reader) keptValue(node syntax.Expr) (eval.Value, bool) {
	switch n := node.(type) {
	case *syntax.Name:
		if _, isLocal := r.local(n.ID); !isLocal {
			v, found := r.code.lookup(n.ID)
			return v, found && !v.IsAbsent()
		}
	case *syntax.Attribute:
		if owner, isKept := r.keptValue(n.Value); isKept && owner.AsLibrary() != nil {
			member, found := owner.AsLibrary().Members()[n.Attr]
			return member, found
		}
	}
	return eval.Value{}, false
}

// name gives the reach of a name that has no known value.
func (r *reader) name(id string) reach {
	if v, isLocal := r.local(id); isLocal {
		return r.variables[v]
	}
	if _, isData := r.code.lookup(id); isData {
		return keptData
	}
	return keptData.or(unknownFunction)
}

func (r *reader) dict(n *syntax.Dict) (made reach) {
	made = newContainer
	for i, key := range n.Keys {
		item := r.anyOf(key, n.Values[i])
		if key == nil { // **other
			item = r.itemOf(item)
		}
		made = made.or(item.inContainer())
	}
	return made
}

// comprehension gives the reach of the items.
func (r *reader) comprehension(node syntax.Expr, clauses []*syntax.Comprehension, results ...syntax.Expr) reach {
	inner := *r
	inner.scope = r.code.file.Scope(node)
	for i, clause := range clauses {
		around := &inner
		if i == 0 { // Python works out the first iterable outside the comprehension
			around = r
		}
		inner.assign(clause.Target, r.itemOf(around.expr(clause.Iter)))
		inner.anyOf(clause.Ifs...)
	}
	return inner.anyOf(results...)
}

func (r *reader) subscript(n *syntax.Subscript) reach {
	if kept, isKept := r.keptValue(n.Value); isKept && GrowsWhenRead(kept) {
		r.expr(n.Slice)
		return r.itemOfDefaultDict(kept)
	}
	whole := r.expr(n.Value)
	r.expr(n.Slice)
	if _, isSlice := n.Slice.(*syntax.Slice); isSlice {
		if whole.instance.itself() {
			return whole.copied().or(r.specials.item)
		}
		return whole.copied()
	}
	if whole.mayBeClass() { // Box[int] is called as Box is
		return r.itemOf(whole).or(whole)
	}
	return r.itemOf(whole)
}

// attribute reads one that is not called at once: a field, or a method for later.
func (r *reader) attribute(n *syntax.Attribute) reach {
	if class, isKept := r.keptValue(n.Value); isKept && isUserClass(class) {
		if m := class.AsType().User.Lookup(n.Attr); m.Kind == eval.DataMember {
			return r.mention(m.Value)
		}
	}
	owner := r.expr(n.Value)
	if IsChangingMethod(n.Attr) || changingFunctions[n.Attr] || propertyParts[n.Attr] {
		r.report("keeps " + n.Attr + " for later, so what that changes is not known")
	}
	if owner == (reach{}) {
		return reach{}
	}
	// A method for later, such as table.get, gives its instance's items wherever it is called.
	r.widen(&r.returned, r.anyPartOf(r.heldBy(owner)))
	found := r.heldBy(owner).or(aFunction)
	if owner.hasMembers() {
		found = found.or(r.memberAttribute(owner, n.Attr))
	}
	if n.Attr == "__func__" || n.Attr == "__wrapped__" {
		found = found.or(owner)
	}
	return found
}

// closure reads the making of a function within another. It can only be called through a variable, so it has escaped.
func (r *reader) closure(node syntax.Node, args *syntax.Arguments) reach {
	f := r.reachFunction(r.code, r.code.file.Scope(node))
	f.escaped = true
	defaults := r.anyOf(args.Defaults...).or(r.anyOf(args.KwDefaults...))
	r.pass(f, arguments{spread: defaults})
	return aFunction
}

func (r *reader) yield(item reach) reach {
	if r.function == nil {
		r.report("yields")
	} else {
		r.widen(&r.function.result, item.inTuple())
	}
	return reach{}
}

// itemOfDefaultDict gives the reach of table[key], for a kept defaultdict. That may add a key, but only another use of
// the table could tell, and every other use counts as a change.
func (r *reading) itemOfDefaultDict(table eval.Value) (item reach) {
	for _, v := range table.Dict().All() {
		item = item.or(r.mention(v))
	}
	factory := table.Dict().Extra
	if factory.IsNone() {
		return item
	}
	made := r.callKept(factory, arguments{})
	if made.iterator != 0 {
		r.report("keeps an iterator in a defaultdict")
	}
	made.kept |= made.changeable | made.instance
	return item.or(made)
}
