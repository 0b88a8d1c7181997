package lower

import (
	"slices"

	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/python/syntax"
	"github.com/grundy-dev/grundy/internal/rules/ir"
)

func (s *scope) statements(body []syntax.Stmt) {
	for _, statement := range body {
		s.at(statement).statement(statement)
	}
}

func (s *scope) statement(node syntax.Stmt) {
	switch n := node.(type) {
	case *syntax.Pass, *syntax.Global, *syntax.Nonlocal:
	case *syntax.ExprStmt:
		s.effect(n.Value)
	case *syntax.Assign:
		v := s.settle(s.expr(n.Value))
		for _, target := range n.Targets {
			s.assignTo(target, v)
		}
	case *syntax.AnnAssign:
		if n.Value != nil {
			s.assignTo(n.Target, s.settle(s.expr(n.Value)))
		}
	case *syntax.AugAssign:
		s.augmented(n)
	case *syntax.Return:
		if n.Value == nil {
			s.onReturn(none)
		}
		s.returning(n.Value)
	case *syntax.If:
		s.either(func(no *label) { s.branch(n.Test, false, no) }, func() { s.statements(n.Body) }, func() { s.statements(n.OrElse) })
	case *syntax.While:
		s.block(func(end *label) {
			s.repeat(s.site, func(exit *label) {
				s.branch(n.Test, false, exit)
				s.burn(ir.Constant(1))
				s.loopBody(n.Body, end)
			})
			s.statements(n.OrElse)
		})
	case *syntax.For:
		iterable := s.inOrder(s.expr(n.Iter))
		if iterable.flavour.isSet() && breaks(n.Body) {
			s.refuse("a loop over a set has a break, so the order of the set may matter")
		}
		items := s.iterate(iterable)
		s.block(func(end *label) {
			s.run(items, func(item *value) {
				s.assignTo(n.Target, s.settle(item))
				s.loopBody(n.Body, end)
			})
			s.statements(n.OrElse)
		})
	case *syntax.Break:
		s.jump(s.onBreak)
	case *syntax.Continue:
		s.jump(s.onContinue)
	case *syntax.Assert:
		s.block(func(holds *label) {
			s.branch(n.Test, true, holds)
			s.giveUp()
		})
	case *syntax.Raise:
		s.giveUp()
	case *syntax.Try: // whatever would raise gives up, so no handler can be reached
		if n.FinalBody != nil || n.IsStar {
			s.refuse("a try has a finally")
		}
		s.statements(n.Body)
		s.statements(n.OrElse)
	case *syntax.FunctionDef:
		if n.DecoratorList != nil || n.IsAsync {
			s.refuse("an inner function is decorated")
		}
		s.bind(n.Name, s.define(n, n.Args))
	case *syntax.Delete:
		for _, target := range n.Targets {
			s.at(target).delete(target)
		}
	case *syntax.Match:
		s.match(n)
	default:
		s.refuse("this kind of statement is in a function")
	}
}

func (s *scope) loopBody(body []syntax.Stmt, end *label) {
	s.block(func(next *label) {
		inner := *s
		inner.onBreak, inner.onContinue = end, next
		inner.statements(body)
	})
}

// returning lowers a return. The list of moves that moves itself returns is
// taken item by item, and never built, unless making one item may change another.
func (s *scope) returning(node syntax.Expr) {
	if s.makesLabel {
		s.onReturn(s.label(node))
	}
	if list, ok := node.(*syntax.ListComp); ok && s.path.call == &callPlaces[1] && !s.guesses.eager {
		items := s.iterate(s.at(list).comprehension(list, list.Generators, list.Elt))
		s.onReturn(s.pushing(func(body func(*value)) {
			before := s.changes
			if s.run(items, body); s.changes != before {
				expect(&s.guesses.eager)
			}
		}))
	}
	s.split(node, s.onReturn)
	panic(unreachable{})
}

func (s *scope) effect(node syntax.Expr) {
	switch n := node.(type) {
	case *syntax.Yield:
		if n.Value == nil {
			s.onYield(none)
		} else {
			s.split(n.Value, s.onYield)
		}
	case *syntax.YieldFrom:
		s.split(n.Value, func(items *value) { s.each(items, s.onYield) })
	default:
		s.expr(node)
	}
}

func (s *scope) assignTo(target syntax.Expr, v *value) {
	switch n := target.(type) {
	case *syntax.Name:
		s.bind(n.ID, v)
	case *syntax.Starred:
		s.assignTo(n.Value, v)
	case *syntax.Tuple:
		s.at(n).unpack(n.Elts, v)
	case *syntax.List:
		s.at(n).unpack(n.Elts, v)
	case *syntax.Subscript:
		container := s.expr(n.Value)
		if slice, ok := n.Slice.(*syntax.Slice); ok && slice.Step == nil {
			s.at(n).setSlice(container, s.optional(slice.Lower), s.optional(slice.Upper), v)
		} else {
			s.setItem(container, s.expr(n.Slice), v)
		}
	default:
		s.refuse("an attribute is assigned")
	}
}

func (s *scope) unpack(targets []syntax.Expr, v *value) {
	count := int64(len(targets))
	star := int64(slices.IndexFunc(targets, func(target syntax.Expr) bool { _, starred := target.(*syntax.Starred); return starred }))
	if v = s.open(s.inOrder(v)); !v.isSequence() || v.flavour == textFlavour {
		v = s.collect(tupleFlavour, v)
	}
	v = s.indexable(v)
	length, items := s.length(v), make([]*value, count)
	if star < 0 {
		s.giveUpIf(relate(ir.NotEqual, length, integer(count)))
	} else {
		s.giveUpIf(relate(ir.Less, length, integer(count-1)))
	}
	for i := range count {
		switch fromEnd := s.minus(length, integer(count-i)); {
		case star < 0 || i < star:
			items[i] = s.rawItem(v, integer(i))
		case i > star:
			items[i] = s.rawItem(v, fromEnd)
		default:
			items[i] = s.settle(s.rope(listFlavour, s.getSlice(s.rope(tupleFlavour, v), integer(i), s.plus(fromEnd, integer(1)), none)))
		}
	}
	for i, target := range targets {
		s.assignTo(target, items[i])
	}
}

func (s *scope) augmented(n *syntax.AugAssign) {
	op := eval.OpOf(n.Op)
	updated := func(old *value) *value {
		operand := s.expr(n.Value)
		switch old = s.some(old); {
		case old.flavour == listFlavour && op == eval.Add:
			s.extend(old, operand)
		case old.flavour == setFlavour && operand.flavour.isSet():
			s.updateSet(op, old, operand)
		case old.flavour.isMutable():
			s.refuse("%v= is used on %s", op, describe(old))
		default:
			return s.binary(op, old, operand)
		}
		return old
	}
	switch target := n.Target.(type) {
	case *syntax.Name:
		s.bind(target.ID, updated(s.name(target.ID)))
	case *syntax.Subscript:
		container, key := s.settle(s.expr(target.Value)), s.expr(target.Slice)
		s.setItem(container, key, updated(s.getItem(container, key)))
	default:
		s.refuse("an attribute is assigned")
	}
}

func (s *scope) delete(target syntax.Expr) {
	n, ok := target.(*syntax.Subscript)
	if !ok {
		s.refuse("a variable is deleted")
	}
	container := s.expr(n.Value)
	if slice, ok := n.Slice.(*syntax.Slice); ok && slice.Step == nil {
		s.setSlice(container, s.optional(slice.Lower), s.optional(slice.Upper), tuple())
	} else {
		s.pop(container, s.expr(n.Slice))
	}
}

func (s *scope) match(n *syntax.Match) {
	subject := s.settle(s.expr(n.Subject))
	s.block(func(end *label) {
		for _, branch := range n.Cases {
			s.block(func(no *label) {
				var captures []func()
				s.pattern(branch.Pattern, subject, no, &captures)
				for _, capture := range captures {
					capture()
				}
				if branch.Guard != nil {
					s.branch(branch.Guard, false, no)
				}
				s.statements(branch.Body)
				s.jump(end)
			})
		}
	})
}

// pattern jumps unless a value matches. Captures may be nil, where there can be none.
func (s *scope) pattern(node syntax.Pattern, v *value, no *label, captures *[]func()) {
	s = s.at(node)
	switch n := node.(type) {
	case *syntax.MatchValue:
		s.jumpIf(s.equal(v, s.expr(n.Value)).Not(), no)
	case *syntax.MatchSingleton:
		s.jumpIf(s.identical(v, s.expr(&syntax.Constant{Value: n.Value})).Not(), no)
	case *syntax.MatchAs:
		if n.Pattern != nil {
			s.pattern(n.Pattern, v, no, captures)
		}
		if n.Name != "" && captures == nil {
			s.refuse("a name is captured within a choice of patterns")
		} else if n.Name != "" {
			*captures = append(*captures, func() { s.bind(n.Name, v) })
		}
	case *syntax.MatchOr:
		s.block(func(yes *label) {
			for _, choice := range n.Patterns {
				s.block(func(next *label) {
					s.pattern(choice, v, next, nil)
					s.jump(yes)
				})
			}
			s.jump(no)
		})
	case *syntax.MatchSequence:
		if v.flavour != tupleFlavour && v.flavour != listFlavour {
			s.refuse("%s is matched against a sequence", describe(v))
		}
		v = s.indexable(v)
		for _, item := range n.Patterns {
			if _, starred := item.(*syntax.MatchStar); starred {
				s.refuse("a pattern has a star")
			}
		}
		s.jumpIf(relate(ir.NotEqual, s.length(v), integer(int64(len(n.Patterns)))), no)
		for i, item := range n.Patterns {
			s.pattern(item, s.rawItem(v, integer(int64(i))), no, captures)
		}
	default:
		s.refuse("this kind of pattern is used")
	}
}
