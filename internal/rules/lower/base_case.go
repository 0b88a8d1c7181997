package lower

import (
	"github.com/grundy-dev/grundy/internal/python/syntax"
)

// Most calls of a recursive function end at once, as those of a flood fill do at a wall. So where a function starts
// with a cheap test for that, its recursive calls make the test first, and only call if it fails.

// callUnlessBaseCase is callRoutine, with that test before the call.
func (s *scope) callUnlessBaseCase(d *definition, call *scope) *value {
	test, isBase, result := baseCase(d.syntax)
	if test == nil || d.cached || s.openRoutine(d) == nil || s.guesses.hasCostlyBase[d.syntax] {
		return s.callRoutine(d, call)
	}
	return s.choose(func(give func(*value)) {
		s.block(func(goesOn *label) {
			changes := len(s.changeLog)
			defer func() {
				if len(s.changeLog) != changes { // as a defaultdict or a special method may; the call would repeat it
					s.guesses.hasCostlyBase[d.syntax] = true
					startAgain()
				}
			}()
			call.branch(test, !isBase, goesOn)
			give(call.exprOrNone(result))
		})
		give(s.callRoutine(d, call))
	})
}

// baseCase gives the first test of a function, if one of its ways just returns. It says for which truth that is, and
// what is returned, which is nil for None. The test is nil if there is no such way, or if it calls anything.
func baseCase(function *syntax.Scope) (test syntax.Expr, isBase bool, result syntax.Expr) {
	def, isDef := function.Node.(*syntax.FunctionDef)
	if !isDef {
		return nil, false, nil
	}
	body := def.Body
	for len(body) > 0 && doesNothing(body[0]) {
		body = body[1:]
	}
	if len(body) == 0 {
		return nil, false, nil
	}
	first, isIf := body[0].(*syntax.If)
	if !isIf || !isCheap(first.Test) {
		return nil, false, nil
	}
	if result, returns := cheapReturn(first.Body); returns {
		return first.Test, true, result
	}
	if result, returns := cheapReturn(body[1:]); returns && first.OrElse == nil {
		return first.Test, false, result
	}
	return nil, false, nil
}

// doesNothing reports whether a statement is a docstring or a declaration.
func doesNothing(statement syntax.Stmt) bool {
	switch n := statement.(type) {
	case *syntax.Nonlocal, *syntax.Global:
		return true
	case *syntax.ExprStmt:
		_, isConstant := n.Value.(*syntax.Constant)
		return isConstant
	}
	return false
}

// cheapReturn gives what some statements return, if they do nothing else. To come to the end is to return None.
func cheapReturn(body []syntax.Stmt) (result syntax.Expr, returns bool) {
	if len(body) == 0 {
		return nil, true
	}
	n, isReturn := body[0].(*syntax.Return)
	if !isReturn {
		return nil, false
	}
	return n.Value, n.Value == nil || isCheap(n.Value)
}

// isCheap reports whether an expression binds no name, and has no loop, no new container and no call but of len.
func isCheap(node syntax.Expr) bool {
	cheap := true
	syntax.Inspect(node, func(node syntax.Node) bool {
		switch n := node.(type) {
		case *syntax.Name, *syntax.Constant, *syntax.Attribute, *syntax.Subscript, *syntax.Tuple,
			*syntax.Compare, *syntax.BoolOp, *syntax.BinOp, *syntax.UnaryOp:
		case *syntax.Call:
			cheap = cheap && sameSyntax(n.Func, &syntax.Name{ID: "len"})
		default:
			cheap = false
		}
		return cheap
	})
	return cheap
}
