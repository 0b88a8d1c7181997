package rules

import (
	"slices"

	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/python/syntax"
	"github.com/grundy-dev/grundy/internal/rules/grundymod"
)

// resultReading is what the text of a result function shows, for every position at once.
type resultReading struct {
	function *eval.Function

	// outcomes are all that it can return, besides None, unless isObscure.
	outcomes  []game.Outcome
	isObscure bool
	// tests are the conditions by which it chooses. It does nothing else, unless doesMore.
	tests    []syntax.Expr
	doesMore bool
}

func readResult(result *function) *resultReading {
	r := &resultReading{function: result.definition}
	if result.value != result.definition.Value() { // a wrapper may return anything
		r.isObscure = true
		return r
	}
	body := result.definition.Scope().Node
	if lambda, isLambda := body.(*syntax.Lambda); isLambda {
		r.readReturned(lambda.Body)
		return r
	}
	syntax.Children(body, r.readStatement)
	return r
}

// readStatement passes over a node that is no statement, unless it holds some, as the case of a match does.
func (r *resultReading) readStatement(node syntax.Node) {
	switch n := node.(type) {
	case syntax.Expr, *syntax.Arguments, *syntax.Pass:
	case *syntax.Return:
		r.readReturned(n.Value)
	case *syntax.If:
		r.tests = append(r.tests, n.Test)
		syntax.Children(n, r.readStatement)
	case *syntax.ExprStmt:
		_, isDocstring := n.Value.(*syntax.Constant)
		r.doesMore = r.doesMore || !isDocstring
	case *syntax.FunctionDef, *syntax.ClassDef: // their returns are their own
		r.doesMore = true
	default:
		r.doesMore = true
		syntax.Children(n, r.readStatement)
	}
}

func (r *resultReading) readReturned(returned syntax.Expr) {
	switch e := returned.(type) {
	case nil:
	case *syntax.Constant:
		r.isObscure = r.isObscure || e.Value != nil
	case *syntax.IfExp:
		r.tests = append(r.tests, e.Test)
		r.readReturned(e.Body)
		r.readReturned(e.OrElse)
	default:
		outcome := grundymod.OutcomeClass.Of(r.fixedValue(e))
		if outcome == nil {
			r.isObscure = true
		} else if !slices.Contains(r.outcomes, *outcome) {
			r.outcomes = append(r.outcomes, *outcome)
		}
	}
}

// fixedValue gives that of a global which no function assigns, or of a name within the module grundy.
// For any other expression it gives the zero Value.
func (r *resultReading) fixedValue(expression syntax.Expr) (v eval.Value) {
	switch e := expression.(type) {
	case *syntax.Name:
		scope := r.function.Scope()
		owner := scope.Owner(e.ID)
		if (owner == nil || owner == scope.Module()) && !scope.Module().Rebound(e.ID) {
			v, _ = r.function.Lookup(e.ID)
		}
	case *syntax.Attribute:
		holder := r.fixedValue(e.Value)
		if holder == grundymod.Library.Value() || holder == grundymod.OutcomeClass.Type.Value() {
			v = grundymod.Library.Members()[e.Attr]
		}
	}
	return v
}

// givesOnly reports whether it is certain that every verdict is one outcome.
func (r *resultReading) givesOnly(outcome game.Outcome) bool {
	isOther := func(given game.Outcome) bool { return given != outcome }
	return !r.isObscure && !slices.ContainsFunc(r.outcomes, isOther)
}

// testsOnly reports whether the function does nothing but choose by tests of some kind.
func (r *resultReading) testsOnly(isOfKind func(syntax.Expr) bool) bool {
	return !r.doesMore && allAre(isOfKind, r.tests...)
}

func allAre(isOfKind func(syntax.Expr) bool, expressions ...syntax.Expr) bool {
	return !slices.ContainsFunc(expressions, func(e syntax.Expr) bool { return !isOfKind(e) })
}

// sizeFunctions are the builtins that measure a list.
var sizeFunctions = []string{"len", "sum", "min", "max", "any", "all"}

// isAboutSizes reports whether an expression only compares amounts, as n < 2 does. One that looks into a position,
// by an index, a mask or a helper, is more likely to seek a line or a connection.
func isAboutSizes(expression syntax.Expr) bool {
	switch e := expression.(type) {
	case *syntax.Name, *syntax.Constant:
		return true
	case *syntax.Tuple:
		return allAre(isAboutSizes, e.Elts...)
	case *syntax.List:
		return allAre(isAboutSizes, e.Elts...)
	case *syntax.BoolOp:
		return allAre(isAboutSizes, e.Values...)
	case *syntax.UnaryOp:
		return isAboutSizes(e.Operand)
	case *syntax.BinOp:
		isArithmetic := e.Op == syntax.Add || e.Op == syntax.Sub || e.Op == syntax.Mult
		return isArithmetic && allAre(isAboutSizes, e.Left, e.Right)
	case *syntax.Compare:
		seeksItem := slices.Contains(e.Ops, syntax.In) || slices.Contains(e.Ops, syntax.NotIn)
		return !seeksItem && isAboutSizes(e.Left) && allAre(isAboutSizes, e.Comparators...)
	case *syntax.GeneratorExp:
		return len(e.Generators) == 1 && allAre(isAboutSizes, e.Elt, e.Generators[0].Iter)
	case *syntax.Call:
		isNamed := func(name string) bool { return isCallOf(e, name) }
		return listsMoves(e) || slices.ContainsFunc(sizeFunctions, isNamed) && allAre(isAboutSizes, e.Args...)
	}
	return false
}

// asksIfEmpty reports whether a test holds just where nothing is left, as n == 0 and not any(heaps) do.
func asksIfEmpty(test syntax.Expr) bool {
	switch e := test.(type) {
	case *syntax.BoolOp:
		return allAre(asksIfEmpty, e.Values...)
	case *syntax.UnaryOp:
		return e.Op == syntax.Not && isAmount(e.Operand)
	case *syntax.Compare:
		return comparesWithNothing(e)
	case *syntax.Call:
		if !isCallOf(e, "all") || len(e.Args) != 1 {
			return false
		}
		each, isGenerator := e.Args[0].(*syntax.GeneratorExp)
		return isGenerator && asksIfEmpty(each.Elt)
	}
	return false
}

// comparesWithNothing recognises a == b == 0, n <= 0, n < 1 and s == "".
func comparesWithNothing(e *syntax.Compare) bool {
	last := len(e.Ops) - 1
	isNotEqual := func(op syntax.Operator) bool { return op != syntax.Eq }
	areAmounts := isAmount(e.Left) && allAre(isAmount, e.Comparators[:last]...)
	if !areAmounts || slices.ContainsFunc(e.Ops[:last], isNotEqual) {
		return false
	}
	bound := e.Comparators[last]
	switch e.Ops[last] {
	case syntax.Eq, syntax.LtE:
		return isNothing(bound)
	case syntax.Lt:
		constant, isConstant := bound.(*syntax.Constant)
		return isConstant && constant.Value == int64(1)
	}
	return false
}

// isAmount recognises a name or the moves, a size of those, and sums and products.
func isAmount(expression syntax.Expr) bool {
	switch e := expression.(type) {
	case *syntax.Name:
		return true
	case *syntax.Tuple:
		return allAre(isAmount, e.Elts...)
	case *syntax.BinOp:
		return (e.Op == syntax.Add || e.Op == syntax.Mult) && allAre(isAmount, e.Left, e.Right)
	case *syntax.Call:
		isTotal := isCallOf(e, "len") || isCallOf(e, "sum") || isCallOf(e, "max") || isCallOf(e, "any")
		return listsMoves(e) || isTotal && allAre(isAmount, e.Args...)
	}
	return false
}

// listsMoves recognises moves(n) and list(moves(n)).
func listsMoves(call *syntax.Call) bool {
	return isCallOf(call, "moves") || isCallOf(call, "list") && len(call.Args) == 1 && isCallOf(call.Args[0], "moves")
}

// isNothing recognises 0, "", and a tuple or a list that holds no more than those.
func isNothing(expression syntax.Expr) bool {
	switch e := expression.(type) {
	case *syntax.Constant:
		return e.Value == int64(0) || e.Value == ""
	case *syntax.Tuple:
		return allAre(isNothing, e.Elts...)
	case *syntax.List:
		return allAre(isNothing, e.Elts...)
	}
	return false
}

// mentionsSum reports whether a file may make a Sum.
func mentionsSum(file *syntax.File) (found bool) {
	const sum = "Sum"
	syntax.Inspect(file.Module, func(node syntax.Node) bool {
		switch n := node.(type) {
		case *syntax.Name:
			found = found || n.ID == sum
		case *syntax.Attribute:
			found = found || n.Attr == sum
		case *syntax.Alias:
			found = found || n.Name == sum && n.AsName != ""
		}
		return !found
	})
	return found
}
