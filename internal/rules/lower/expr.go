package lower

import (
	"slices"

	"github.com/grundy-dev/grundy/internal/python/effects"
	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/python/syntax"
	"github.com/grundy-dev/grundy/internal/rules/grundymod"
	"github.com/grundy-dev/grundy/internal/rules/ir"
)

func (s *scope) optional(node syntax.Expr) *value {
	if node == nil {
		return none
	}
	return s.expr(node)
}

// split lowers an expression, and then for each of its alternatives, so that those need no common type.
func (s *scope) split(node syntax.Expr, then func(*value)) {
	if n, ok := node.(*syntax.IfExp); ok {
		s.either(func(no *label) { s.branch(n.Test, false, no) }, func() { s.split(n.Body, then) }, func() { s.split(n.OrElse, then) })
	} else {
		then(s.expr(node))
	}
}

func (s *scope) expr(node syntax.Expr) *value {
	if marked, isLabel := node.(*labelExpr); isLabel {
		return s.label(marked.Expr)
	}
	if constant, ok := eval.Literal(node); ok {
		return lift(constant)
	}
	outer := s.lowering.at
	v := s.at(node).compute(node)
	s.lowering.at = outer
	return v
}

func (s *scope) compute(node syntax.Expr) *value {
	switch n := node.(type) {
	case *syntax.Name:
		return s.name(n.ID)
	case *syntax.BinOp:
		return s.binary(eval.OpOf(n.Op), s.expr(n.Left), s.expr(n.Right))
	case *syntax.UnaryOp:
		return s.unary(n.Op, s.expr(n.Operand))
	case *syntax.Compare:
		if len(n.Ops) == 1 {
			return s.boolean(s.compare(n.Ops[0], s.expr(n.Left), s.expr(n.Comparators[0])))
		}
		return s.decide(func(no *label) { s.branch(n, false, no) })
	case *syntax.BoolOp:
		return s.choose(func(give func(*value)) {
			for _, operand := range n.Values[:len(n.Values)-1] {
				v := s.settle(s.expr(operand))
				decides := s.truthOf(v)
				if n.Op == syntax.And {
					decides = decides.Not()
				}
				s.when(decides, func() { give(v) })
			}
			give(s.expr(n.Values[len(n.Values)-1]))
		})
	case *syntax.IfExp:
		return s.choose(func(give func(*value)) { s.split(n, give) })
	case *syntax.NamedExpr:
		v := s.settle(s.expr(n.Value))
		s.bind(n.Target.ID, v)
		return v
	case *syntax.Tuple:
		return s.display(tupleFlavour, n.Elts)
	case *syntax.List:
		return s.display(listFlavour, n.Elts)
	case *syntax.Set:
		return s.newSet(setFlavour, s.display(tupleFlavour, n.Elts))
	case *syntax.Subscript:
		container := s.expr(n.Value)
		if slice, ok := n.Slice.(*syntax.Slice); ok {
			return s.getSlice(container, s.optional(slice.Lower), s.optional(slice.Upper), s.optional(slice.Step))
		}
		return s.getItem(container, s.expr(n.Slice))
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
		return s.attribute(s.expr(n.Value), n.Attr)
	case *syntax.JoinedStr:
		parts := make([]*value, len(n.Values))
		for i, part := range n.Values {
			parts[i] = s.expr(part)
		}
		return s.rope(textFlavour, parts...)
	case *syntax.FormattedValue:
		if n.FormatSpec == nil && n.Conversion == 0 {
			return s.text(s.expr(n.Value))
		}
	case *syntax.Dict, *syntax.DictComp:
		s.refuse("a dict is made")
	}
	s.refuse("this kind of expression is used")
	return nil
}

// branch jumps if an expression's truth is as given.
func (s *scope) branch(node syntax.Expr, when bool, to *label) {
	// all jumps if each of some conditions is as given, and does so lazily.
	all := func(count int, want bool, each func(i int, when bool, to *label)) {
		if when != want {
			for i := range count {
				each(i, when, to)
			}
			return
		}
		s.block(func(not *label) {
			for i := range count - 1 {
				each(i, !when, not)
			}
			each(count-1, when, to)
		})
	}
	jump := func(test ir.Test, when bool, to *label) {
		if !when {
			test = test.Not()
		}
		s.jumpIf(test, to)
	}
	switch n := node.(type) {
	case *syntax.BoolOp:
		all(len(n.Values), n.Op == syntax.And, func(i int, when bool, to *label) { s.branch(n.Values[i], when, to) })
		return
	case *syntax.Compare:
		left := s.expr(n.Left)
		all(len(n.Ops), true, func(i int, when bool, to *label) {
			right := s.expr(n.Comparators[i])
			if i+1 < len(n.Ops) {
				right = s.settle(right)
			}
			jump(s.at(n).compare(n.Ops[i], left, right), when, to)
			left = right
		})
		return
	case *syntax.UnaryOp:
		if n.Op == syntax.Not {
			s.branch(n.Operand, !when, to)
			return
		}
	}
	jump(s.truthOf(s.expr(node)), when, to)
}

// folded is fold for what may make a new list, set or iterator, which must be new each time.
func (s *scope) folded(work func(*eval.Thread) eval.Value) *value {
	const mostItems = 1 << 16
	result := s.fold(work)
	switch kind := result.Kind(); {
	case kind == eval.KindList || kind == eval.KindSet:
		return s.rope(flavours[kind], s.freshItems(result))
	case kind == eval.KindObject && result.Type().Iter != nil && result.TypeName() != "deque" && !result.Type().IsSubtype(eval.RangeType):
		var items []eval.Value
		s.fold(func(t *eval.Thread) eval.Value {
			t.Each(result, func(item eval.Value) bool {
				items = append(items, item)
				return len(items) <= mostItems
			})
			return eval.None
		})
		if len(items) > mostItems {
			s.refuse("this has too many items to list")
		} else if result.Type().Len != nil { // a view of a dict
			return &value{kind: constantKind, flavour: listFlavour, constant: eval.List(items...)}
		}
		return s.streaming(s.iterate(lift(eval.Tuple(items...))))
	}
	return lift(result)
}

func (s *scope) freshItems(sequence eval.Value) *value {
	if items := constantItems(sequence); len(items) <= mostRegisters {
		return tuple(items...)
	}
	return lift(sequence)
}

func (s *scope) binary(op eval.Op, a, b *value) *value {
	if both, known := pythons([]*value{a, b}); known {
		return s.folded(func(t *eval.Thread) eval.Value { return t.Binary(op, both[0], both[1]) })
	}
	switch a, b = s.open(s.some(a)), s.open(s.some(b)); {
	case a.kind == intKind && b.kind == intKind && op != eval.MatMul:
		return s.intArithmetic(op, a, b)
	case isNumber(a) && isNumber(b):
		return s.floatArithmetic(op, a, b)
	case a.flavour.isSet() && b.flavour.isSet() && (op == eval.Or || op == eval.And || op == eval.Sub || op == eval.Xor):
		return s.combineSets(op, a, b)
	case a.flavour.isSet() || b.flavour.isSet():
	case op == eval.Add && a.isSequence() && a.flavour == b.flavour:
		return s.rope(a.flavour, a, b)
	case op == eval.Mul && a.isSequence() && b.kind == intKind:
		return s.repeated(a, b)
	case op == eval.Mul && b.isSequence() && a.kind == intKind:
		return s.repeated(b, a)
	}
	for _, v := range []*value{a, b} {
		if v.kind == constantKind && v.constant.Kind() == eval.KindBig {
			s.index(v)
		}
	}
	s.refuse("%v is used on %s and %s", op, describe(a), describe(b))
	return nil
}

func (s *scope) unary(op syntax.Operator, v *value) *value {
	switch op {
	case syntax.Not:
		return s.boolean(s.truthOf(v).Not())
	case syntax.Invert:
		return s.binary(eval.Sub, integer(-1), s.index(v))
	case syntax.USub:
		if s.some(v).kind != floatKind {
			return s.binary(eval.Sub, integer(0), v)
		}
		return s.binary(eval.Mul, integer(-1), v)
	}
	return s.binary(eval.Mul, integer(1), s.index(v))
}

func (s *scope) display(f flavour, nodes []syntax.Expr) *value {
	var parts []*value
	for _, node := range nodes {
		if starred, ok := node.(*syntax.Starred); ok {
			parts = append(parts, s.at(node).collect(tupleFlavour, s.expr(starred.Value)))
		} else if last := len(parts) - 1; last >= 0 && parts[last].kind == tupleKind {
			parts[last] = tuple(append(slices.Clip(parts[last].items), s.expr(node))...)
		} else {
			parts = append(parts, tuple(s.expr(node)))
		}
	}
	if f == tupleFlavour && len(parts) == 1 {
		return parts[0]
	}
	return s.rope(f, parts...)
}

// comprehension gives the stream of any kind of comprehension's items.
func (s *scope) comprehension(node syntax.Expr, clauses []*syntax.Comprehension, item syntax.Expr) *value {
	first := s.at(clauses[0]).iterate(s.expr(clauses[0].Iter))
	inner := s.enter(s.file.Scope(node), s.locals, s.function)
	if _, chooses := item.(*syntax.IfExp); len(clauses) == 1 && clauses[0].Ifs == nil && (!chooses || s.path.call != &callPlaces[1]) {
		return s.mapped(first, func(v *value) *value {
			inner.assignTo(clauses[0].Target, inner.settle(v))
			return inner.expr(item)
		})
	}
	return s.pushing(func(body func(*value)) {
		var from func(i int, items *stream)
		from = func(i int, items *stream) {
			inner.at(clauses[i]).run(items, func(v *value) {
				inner.assignTo(clauses[i].Target, inner.settle(v))
				inner.block(func(next *label) {
					for _, condition := range clauses[i].Ifs {
						inner.branch(condition, false, next)
					}
					if i+1 == len(clauses) {
						inner.split(item, body)
					} else {
						from(i+1, inner.at(clauses[i+1]).iterate(inner.expr(clauses[i+1].Iter)))
					}
				})
			})
		}
		from(0, first)
	})
}

func (s *scope) attribute(v *value, attr string) *value {
	if v = s.some(v); v.kind != constantKind || v.constant.Kind() == eval.KindFunction {
		s.refuse("the attribute %s of %s is used", attr, describe(v))
	}
	if v.constant.AsLibrary() == nil && v.constant.Kind() != eval.KindType && effects.IsChangingMethod(attr) {
		s.refuse("a top-level table is changed")
	}
	return lift(s.fold(func(t *eval.Thread) eval.Value { return t.GetAttr(v.constant, attr) }))
}

func (s *scope) callExpr(n *syntax.Call) *value {
	var fn, receiver *value
	method, isMethod := n.Func.(*syntax.Attribute)
	if !isMethod {
		fn = s.expr(n.Func)
	} else if receiver = s.some(s.expr(method.Value)); receiver.kind == constantKind && (receiver.constant.AsLibrary() != nil || receiver.constant.Kind() == eval.KindType) {
		fn = s.attribute(receiver, method.Attr)
	}
	isMove := fn != nil && fn.constant == grundymod.MoveClass.Value()
	argument := func(node syntax.Expr, isLabel bool) *value {
		if isMove && isLabel {
			return s.label(node)
		}
		return s.expr(node)
	}
	var args arguments
	for i, node := range n.Args {
		starred, star := node.(*syntax.Starred)
		if star {
			node = starred.Value
		}
		args.positional, args.starred = append(args.positional, argument(node, i == 1 && !star && !args.starred[0])), append(args.starred, star)
	}
	for _, keyword := range n.Keywords {
		if keyword.Arg == "" {
			s.refuse("a call has **")
		}
		args.names, args.keywords = append(args.names, keyword.Arg), append(args.keywords, argument(keyword.Value, keyword.Arg == "label"))
	}
	if fn == nil {
		return s.callMethod(receiver, method.Attr, args)
	}
	return s.call(fn, args)
}
