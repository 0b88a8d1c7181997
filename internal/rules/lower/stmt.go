package lower

import (
	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/python/syntax"
)

func (s *scope) statements(body []syntax.Stmt) {
	for _, statement := range body {
		s.at(statement).statement(statement)
	}
}

func (s *scope) statement(node syntax.Stmt) {
	if s.dropsTally(node) {
		return
	}
	if s.boxing != nil && s.listsMoves(node) {
		return
	}
	switch n := node.(type) {
	case *syntax.Pass, *syntax.Global, *syntax.Nonlocal:
	case *syntax.ExprStmt:
		s.expressionStatement(n.Value)
	case *syntax.Assign:
		if s.memoStores[n] {
			s.returning(n.Value)
		}
		s.assignment(n.Value, n.Targets...)
	case *syntax.AnnAssign:
		if n.Value != nil {
			s.assignment(n.Value, n.Target)
		}
	case *syntax.AugAssign:
		s.augmentedAssignment(n)
	case *syntax.Delete:
		for _, target := range n.Targets {
			s.at(target).delete(target)
		}
	case *syntax.Import:
		s.importModules(n)
	case *syntax.ImportFrom:
		s.importMembers(n)
	case *syntax.Return:
		s.returning(n.Value)
	case *syntax.If:
		s.conditional(n.Test, func() { s.statements(n.Body) }, func() { s.statements(n.OrElse) })
	case *syntax.Match:
		s.matchStatement(n)
	case *syntax.While:
		s.whileLoop(n)
	case *syntax.For:
		s.forLoop(n)
	case *syntax.Break:
		s.jump(s.onBreak)
	case *syntax.Continue:
		s.jump(s.onContinue)
	case *syntax.Assert:
		s.block(func(holds *label) {
			s.branch(n.Test, true, holds)
			if n.Msg != nil {
				s.giveUp()
			}
			s.raise(eval.AssertionError)
		})
	case *syntax.Raise:
		s.raiseStatement(n)
	case *syntax.With:
		s.withStatement(n)
	case *syntax.Try:
		s.tryStatement(n)
	case *syntax.FunctionDef:
		s.defStatement(n)
	default:
		s.refuse("this kind of statement is in a function")
	}
}

// expressionStatement lowers an expression whose value is not used. That is the only place where a yield may be.
func (s *scope) expressionStatement(node syntax.Expr) {
	switch n := node.(type) {
	case *syntax.Yield:
		if n.Value == nil {
			s.onYield(none)
			return
		}
		s.exprThen(n.Value, s.onYield)
	case *syntax.YieldFrom:
		s.exprThen(n.Value, func(items *value) { s.each(items, s.onYield) })
	default:
		s.expr(node)
	}
}

func (s *scope) whileLoop(n *syntax.While) {
	s.block(func(end *label) {
		s.rulesLoop(s.site, func(exit *label) {
			s.branch(n.Test, false, exit)
			s.spendFuel(one)
			s.loopBody(n.Body, end)
		})
		s.statements(n.OrElse)
	})
}

func (s *scope) forLoop(n *syntax.For) {
	iterable := s.inOrder(s.expr(n.Iter))
	if iterable.flavour.isSet() && breaks(n.Body) && !onlySeeks(n.Body) {
		s.refuse("a loop over a set has a break, so the order of the set may matter")
	}
	items := s.iterate(iterable)
	s.block(func(end *label) {
		s.run(items, func(item *value) {
			s.assignTo(n.Target, s.materialize(item))
			s.loopBody(n.Body, end)
		})
		s.statements(n.OrElse)
	})
}

// loopBody lowers one turn of a loop. A break goes to end, which is after the loop's else.
func (s *scope) loopBody(body []syntax.Stmt, end *label) {
	s.block(func(next *label) {
		inner := *s
		inner.onBreak = end
		inner.onContinue = next
		inner.statements(body)
	})
}

// returning lowers a return of an expression, or of nil for None. It does not come back.
func (s *scope) returning(node syntax.Expr) {
	list, isComprehension := node.(*syntax.ListComp)
	switch {
	case node == nil:
		s.onReturn(none)
	case s.makesLabel:
		s.onReturn(s.moveLabel(node))
	case isComprehension && s.isInMoves() && !s.guesses.buildsMoves && s.handlers == nil:
		s.onReturn(s.unbuiltList(list))
	default:
		s.exprThen(node, s.onReturn)
	}
	panic(unreachable{})
}

// isInMoves reports whether this is the body of moves itself, and not of something that it calls.
func (s *scope) isInMoves() bool {
	isMover := s.path.call == &movesCall || s.path.call == &rightCall
	return isMover && len(s.openRoutines) == 0
}

// unbuiltList gives the list that moves returns as a generator, so that each move is written as soon as it is made.
// That is wrong if making one move may change an earlier one, so then the next pass builds the list.
func (s *scope) unbuiltList(list *syntax.ListComp) *value {
	items := s.iterate(s.at(list).comprehension(list, list.Generators, list.Elt))
	return s.generator(func(yield func(*value)) {
		before := s.changes
		s.run(items, yield)
		if s.changes != before {
			requireFlag(&s.guesses.buildsMoves)
		}
	})
}
