package lower

import (
	"slices"

	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/python/syntax"
)

// Machine code keeps a set as a sorted array, and Python as a hash table, so they go through it in different orders.
// Sound rules do not depend on the order, but hurried ones may.

// inOrder prepares a value that is about to be gone through. A constant set, dict or deque becomes a tuple in
// Python's order. Any other set marks the program, so that the evaluator checks more of its moves.
func (s *scope) inOrder(v *value) *value {
	v = s.notNone(v)
	if v.isInstance() {
		return s.itemsOfInstance(v)
	}
	if isEnumType(v) {
		return s.foldToTuple(v.constant)
	}
	if v.isConstantOf(eval.KindDict) || v.kind == constantKind && isDeque(v.constant) {
		return s.foldToTuple(v.constant)
	}
	if !v.flavour.isSet() {
		return v
	}
	if v.kind == constantKind {
		return s.foldToTuple(v.constant)
	}
	s.program.ReadsSetOrder = true
	return v
}

// breaks reports whether the body of a loop has a break that leaves that loop.
func breaks(body []syntax.Stmt) (found bool) {
	visit := func(node syntax.Node) bool {
		switch n := node.(type) {
		case *syntax.Break:
			found = true
		case *syntax.For:
			found = found || breaks(n.OrElse)
			return false
		case *syntax.While:
			found = found || breaks(n.OrElse)
			return false
		}
		return true
	}
	return slices.ContainsFunc(body, func(statement syntax.Stmt) bool {
		syntax.Inspect(statement, visit)
		return found
	})
}

// onlySeeks reports whether the body of a loop does no more than a call of any or next would: it tests each item, and
// sets some variables as it breaks.
func onlySeeks(body []syntax.Stmt) bool {
	if len(body) > 0 {
		if _, endsInBreak := body[len(body)-1].(*syntax.Break); endsInBreak {
			return !slices.ContainsFunc(body, func(statement syntax.Stmt) bool { return holdsYield(statement) })
		}
	}
	for _, statement := range body {
		switch n := statement.(type) {
		case *syntax.Pass, *syntax.Continue:
		case *syntax.If:
			if !onlySeeks(n.Body) || !onlySeeks(n.OrElse) {
				return false
			}
		default:
			return false
		}
	}
	return true
}

// setPop takes the least member. Python takes any, so the order of the set may matter.
func (s *scope) setPop(set *value) *value {
	set = s.materialize(set)
	member := s.choose(func(give func(*value)) {
		s.each(set, give)
		s.raise(eval.KeyError)
	})
	s.setDiscard(set, member)
	return member
}
