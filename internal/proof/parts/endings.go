package parts

import (
	"slices"
	"strings"

	"github.com/grundy-dev/grundy/internal/python/syntax"
)

// Rules often end play by a test of the whole list, as "if not any(heaps)" does. If that holds only where no item has a
// move, it changes nothing. So such a test is left out, and the items that it is about must be seen to have no move.

// skipsEnding reports whether a statement of moves only returns nothing once all the items are spent.
func (r *reader) skipsEnding(s *syntax.If) bool {
	if !r.frame.isRule || r.turn != nil || len(s.Body) != 1 || len(s.OrElse) > 0 {
		return false
	}
	end, isReturn := s.Body[0].(*syntax.Return)
	if !isReturn || !givesNothing(end.Value) || !r.isEnding(s.Test) {
		return false
	}
	r.edit(s.Test, "(False"+strings.Repeat("\n", strings.Count(r.code.Source(s.Test), "\n"))+")")
	return true
}

// readResult requires that result gives something only once all the items are spent. In a game with Grundy values,
// all that it can give is a loss.
func (r *reader) readResult(definition syntax.Node) {
	r.within(definition, nil, func(f *frame) {
		for i, arg := range r.arguments(definition) {
			r.bind(definition, f.scope.Locals[i], arg)
		}
		_, body := codeOf(definition)
		for _, statement := range body {
			if !r.endsOnlyWhenSpent(statement) {
				r.refuse(statement, "a result that may end play while an item has a move")
			}
		}
	})
}

func (r *reader) endsOnlyWhenSpent(statement syntax.Stmt) bool {
	switch s := statement.(type) {
	case *syntax.ExprStmt:
		return is[*syntax.Constant](s.Value)
	case *syntax.If:
		endsOtherwise := func(other syntax.Stmt) bool { return !r.endsOnlyWhenSpent(other) }
		hasOtherEnd := slices.ContainsFunc(s.OrElse, endsOtherwise)
		return len(s.Body) == 1 && is[*syntax.Return](s.Body[0]) && !hasOtherEnd && r.isEnding(s.Test)
	case *syntax.Return:
		choice, isChoice := s.Value.(*syntax.IfExp)
		return givesNothing(s.Value) || isChoice && givesNothing(choice.OrElse) && r.isEnding(choice.Test)
	}
	return false
}

// isEnding reports whether a test holds only where all the items are spent, and notes what that says of one item.
func (r *reader) isEnding(test syntax.Expr) bool {
	if len(r.Lists) > 1 {
		return false
	}
	switch n := test.(type) {
	case *syntax.UnaryOp:
		isAny := r.builtin(n.Operand) == "any"
		return n.Op == syntax.Not && (r.isWhole(n.Operand) || isAny && r.isOfAll(n.Operand, false))
	case *syntax.Compare:
		return r.isZeroTotal(n)
	}
	return r.builtin(test) == "all" && r.isOfAll(test, true)
}

func (r *reader) isWhole(node syntax.Expr) bool {
	if !is[*syntax.Name](node) {
		return false
	}
	l, isList := r.peek(node).(list)
	return isList && l.isWhole()
}

// isZeroTotal is isEnding for "len(a) == 0", "max(a) == 0" and "sum(a) == 0", or with <= in place of ==.
func (r *reader) isZeroTotal(n *syntax.Compare) bool {
	name := r.builtin(n.Left)
	isAtMost := len(n.Ops) == 1 && (n.Ops[0] == syntax.Eq || n.Ops[0] == syntax.LtE)
	isZero := isAtMost && r.code.Source(n.Comparators[0]) == "0"
	if !isZero || !slices.Contains([]string{"len", "max", "sum"}, name) {
		return false
	}
	call := n.Left.(*syntax.Call)
	if len(call.Args) != 1 || len(call.Keywords) > 0 || !r.isWhole(call.Args[0]) {
		return false
	}
	if name != "len" {
		r.requireOfMovers(itemTest{target: "item", test: "item > 0"})
	}
	r.itemsAreNatural = r.itemsAreNatural || name == "sum"
	return true
}

// isOfAll is isEnding for a call of all or of any. Spent says which truth its test has for an item that is spent.
func (r *reader) isOfAll(node syntax.Expr, spent bool) bool {
	call := node.(*syntax.Call)
	if len(call.Args) != 1 {
		return false
	}
	test := itemTest{target: "item", test: "item"}
	source := call.Args[0]
	if each, isGenerator := source.(*syntax.GeneratorExp); isGenerator {
		clause := each.Generators[0]
		var isOfItem bool
		test, isOfItem = r.itemTest(clause.Target, each.Elt)
		if !isOfItem || len(each.Generators) > 1 || len(clause.Ifs) > 0 {
			return false
		}
		source = clause.Iter
	}
	if !r.isWhole(source) {
		return false
	}
	if spent {
		test.test = "not " + test.test
	}
	r.requireOfMovers(test)
	return true
}
