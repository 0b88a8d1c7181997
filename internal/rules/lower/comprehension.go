package lower

import (
	"github.com/grundy-dev/grundy/internal/python/syntax"
)

// comprehension gives an iterator over the items of any kind of comprehension.
func (s *scope) comprehension(node syntax.Expr, clauses []*syntax.Comprehension, item syntax.Expr) *value {
	// As in Python, the first iterable is worked out at once, and in the outer scope.
	first := s.at(clauses[0]).iterate(s.expr(clauses[0].Iter))
	inner := s.enter(s.file.Scope(node), s.locals, s.function)

	// With one item for each of the first iterable's, the count is known, which saves work later. But that gives the
	// items one type, and moves are better written apart for each alternative of a conditional.
	isOneForOne := len(clauses) == 1 && clauses[0].Ifs == nil
	_, isConditional := item.(*syntax.IfExp)
	choosesMove := isConditional && isOneForOne && s.isInMoves()
	if isOneForOne && !choosesMove {
		return s.mapped(first, func(v *value) *value {
			inner.assignTo(clauses[0].Target, inner.materialize(v))
			return inner.expr(item)
		})
	}
	return s.generator(func(yield func(*value)) {
		inner.clauseLoops(clauses, first, func() { inner.exprThen(item, yield) })
	})
}

// clauseLoops lowers the first clause of a comprehension as a loop over some items, with the rest nested in it.
func (s *scope) clauseLoops(clauses []*syntax.Comprehension, items *stream, innermost func()) {
	clause, rest := clauses[0], clauses[1:]
	s.at(clause).run(items, func(v *value) {
		s.assignTo(clause.Target, s.materialize(v))
		s.block(func(skip *label) {
			for _, condition := range clause.Ifs {
				s.branch(condition, false, skip)
			}
			if len(rest) == 0 {
				innermost()
				return
			}
			next := s.at(rest[0]).iterate(s.expr(rest[0].Iter))
			s.clauseLoops(rest, next, innermost)
		})
	})
}
