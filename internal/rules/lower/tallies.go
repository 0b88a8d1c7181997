package lower

import (
	"github.com/grundy-dev/grundy/internal/python/syntax"
)

// Rules often count their calls in a global, only to print it. Such a count cannot affect a move, so machine code
// leaves it out.

// dropsTally lowers name += amount, for such a global. It reports false for any other statement.
func (s *scope) dropsTally(statement syntax.Stmt) bool {
	name, amount := asIncrement(statement)
	if name == nil {
		return false
	}
	if owner := s.syntax.Owner(name.ID); owner.Parent != nil {
		return false
	}
	count, found := s.function.Lookup(name.ID)
	if !found || !count.IsInt() || !isOnlyCounted(s.syntax.Owner(name.ID).Node, name.ID) {
		return false
	}
	if !s.notNone(s.expr(amount)).isInteger() {
		s.refuse("%s is changed by a function", name.ID)
	}
	return true
}

// asIncrement takes apart name += amount, or name = name + amount. It gives nil for any other node.
func asIncrement(node syntax.Node) (name *syntax.Name, amount syntax.Expr) {
	switch n := node.(type) {
	case *syntax.AugAssign:
		if target, isName := n.Target.(*syntax.Name); isName && n.Op == syntax.Add {
			return target, n.Value
		}
	case *syntax.Assign:
		target, isName := n.Targets[0].(*syntax.Name)
		sum, isOperation := n.Value.(*syntax.BinOp)
		if !isName || !isOperation || len(n.Targets) > 1 || sum.Op != syntax.Add {
			break
		}
		if old, isName := sum.Left.(*syntax.Name); isName && old.ID == target.ID {
			return target, sum.Right
		}
	}
	return nil, nil
}

// isOnlyCounted reports whether the functions of a module use a name only to add to it, and in what they print.
func isOnlyCounted(module syntax.Node, id string) bool {
	onlyCounted := true
	var inFunction func(node syntax.Node) bool
	inFunction = func(node syntax.Node) bool {
		if name, amount := asIncrement(node); name != nil && name.ID == id {
			syntax.Inspect(amount, inFunction)
			return false
		}
		if name, isName := node.(*syntax.Name); isName && name.ID == id {
			onlyCounted = false
		}
		return !isPrinting(node)
	}
	syntax.Inspect(module, func(node syntax.Node) bool {
		switch node.(type) {
		case *syntax.FunctionDef, *syntax.Lambda, *syntax.GeneratorExp:
			syntax.Inspect(node, inFunction)
			return false
		}
		return true
	})
	return onlyCounted
}

// isPrinting reports whether a node is a call of print as a statement. If the rules ever come to it with the count
// among its arguments, they are refused for reading that.
func isPrinting(node syntax.Node) bool {
	statement, isExpression := node.(*syntax.ExprStmt)
	if !isExpression {
		return false
	}
	call, isCall := statement.Value.(*syntax.Call)
	if !isCall {
		return false
	}
	callee, isName := call.Func.(*syntax.Name)
	return isName && callee.ID == "print"
}
