package lower

import (
	"github.com/grundy-dev/grundy/internal/python/effects"
	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/python/syntax"
)

// expr lowers an expression, and gives its value.
func (s *scope) expr(node syntax.Expr) *value {
	if marked, isLabel := node.(*labelExpr); isLabel {
		return s.moveLabel(marked.Expr)
	}
	if constant, isLiteral := eval.Literal(node); isLiteral {
		return lift(constant)
	}
	outer := s.current
	v := s.at(node).exprHere(node)
	s.current = outer
	return v
}

// exprOrNone takes an expression that is left out, as a bound of a slice may be, for None.
func (s *scope) exprOrNone(node syntax.Expr) *value {
	if node == nil {
		return none
	}
	return s.expr(node)
}

// exprThen lowers an expression, and then for each alternative of a conditional, so that those need no common type.
func (s *scope) exprThen(node syntax.Expr, then func(*value)) {
	n, isConditional := node.(*syntax.IfExp)
	if !isConditional {
		then(s.expr(node))
		return
	}
	s.conditional(n.Test, func() { s.exprThen(n.Body, then) }, func() { s.exprThen(n.OrElse, then) })
}

// exprHere lowers the expression that the scope is at.
func (s *scope) exprHere(node syntax.Expr) *value {
	switch n := node.(type) {
	case *syntax.Name:
		return s.readName(n.ID)
	case *syntax.BinOp:
		return s.binaryExpr(n)
	case *syntax.UnaryOp:
		return s.unary(n.Op, s.expr(n.Operand))
	case *syntax.Compare:
		return s.comparison(n)
	case *syntax.BoolOp:
		return s.andOr(n)
	case *syntax.IfExp:
		return s.choose(func(give func(*value)) { s.exprThen(n, give) })
	case *syntax.NamedExpr:
		v := s.materialize(s.expr(n.Value))
		s.bind(n.Target.ID, v)
		return v
	case *syntax.Tuple:
		return s.display(tupleFlavour, n.Elts)
	case *syntax.List:
		return s.display(listFlavour, n.Elts)
	case *syntax.Set:
		return s.newSet(setFlavour, s.display(tupleFlavour, n.Elts))
	case *syntax.Subscript:
		return s.subscript(n)
	case *syntax.GeneratorExp:
		return s.comprehension(n, n.Generators, n.Elt)
	case *syntax.ListComp:
		return s.collect(listFlavour, s.comprehension(n, n.Generators, n.Elt))
	case *syntax.SetComp:
		return s.newSet(setFlavour, s.comprehension(n, n.Generators, n.Elt))
	case *syntax.Lambda:
		return s.define(n, n.Args)
	case *syntax.Call:
		return s.callExpr(n)
	case *syntax.Attribute:
		if inherited := s.superAttribute(n); inherited != nil {
			return inherited
		}
		return s.attribute(s.expr(n.Value), n.Attr)
	case *syntax.JoinedStr:
		return s.joined(s.exprs(n.Values))
	case *syntax.FormattedValue:
		return s.formattedField(n)
	case *syntax.Dict:
		return s.dictDisplay(n)
	case *syntax.DictComp:
		return s.dictComprehension(n)
	}
	s.refuse("this kind of expression is used")
	return nil
}

func (s *scope) exprs(nodes []syntax.Expr) []*value {
	values := make([]*value, len(nodes))
	for i, node := range nodes {
		values[i] = s.expr(node)
	}
	return values
}

func (s *scope) comparison(n *syntax.Compare) *value {
	if len(n.Ops) > 1 {
		return s.decide(func(no *label) { s.branch(n, false, no) })
	}
	return s.boolean(s.compare(n.Ops[0], s.expr(n.Left), s.expr(n.Comparators[0])))
}

// andOr gives the first operand that decides the matter, being false for and or true for or, or else the last.
func (s *scope) andOr(n *syntax.BoolOp) *value {
	last := len(n.Values) - 1
	deciding := n.Op == syntax.Or
	return s.choose(func(give func(*value)) {
		for _, operand := range n.Values[:last] {
			v := s.materialize(s.expr(operand))
			s.when(testIs(s.truthOf(v), deciding), func() { give(v) })
		}
		give(s.expr(n.Values[last]))
	})
}

func (s *scope) subscript(n *syntax.Subscript) *value {
	container := s.expr(n.Value)
	if slice, isSlice := n.Slice.(*syntax.Slice); isSlice {
		return s.sliceOf(container, s.exprOrNone(slice.Lower), s.exprOrNone(slice.Upper), s.exprOrNone(slice.Step))
	}
	key := s.expr(n.Slice)
	s.foreseeItem(container, key)
	return s.getItem(container, key)
}

// display lowers a tuple or a list that is written out, such as (a, *xs, b).
func (s *scope) display(f flavour, nodes []syntax.Expr) *value {
	var parts []*value // a rope for each starred item, and a tuple for each run of others
	for _, node := range nodes {
		if star, isStarred := node.(*syntax.Starred); isStarred {
			parts = append(parts, s.at(node).collect(tupleFlavour, s.expr(star.Value)))
			continue
		}
		if len(parts) == 0 || parts[len(parts)-1].kind != tupleKind {
			parts = append(parts, tuple())
		}
		run := parts[len(parts)-1]
		run.items = append(run.items, s.expr(node))
	}
	if f == tupleFlavour && len(parts) == 1 {
		return parts[0]
	}
	return s.rope(f, parts...)
}

// attribute gives one of an instance or a constant. The methods of builtin types do not come here if they are called.
func (s *scope) attribute(v *value, name string) *value {
	if isVariant(v) {
		return s.across(func(v []*value) *value { return s.attribute(v[0], name) }, v)
	}
	v = s.notNone(v)
	if v.hasClass() {
		return s.instanceAttribute(v, name)
	}
	if v.isConstantOf(eval.KindType) {
		if found := s.classAttribute(v.constant.AsType(), name); found != nil {
			return found
		}
	}
	if method := s.boundMethod(v, name); method != nil {
		return method
	}
	if v.kind != constantKind || v.constant.Kind() == eval.KindFunction {
		s.refuse("the attribute %s of %s is used", name, describe(v))
	}
	if !isModuleOrType(v) && effects.IsChangingMethod(name) {
		s.refuse("a top-level table is changed")
	}
	return s.fold(func(t *eval.Thread) eval.Value { return t.GetAttr(v.constant, name) })
}
