package eval

import (
	"slices"
	"strings"

	"github.com/grundy-dev/grundy/internal/python/syntax"
)

// Scripts often end with a line like print(f"{time.time() - began:.2f} s"). Rules cannot read the clock, so that line
// prints nothing. Its parts that have nothing to do with the clock are still evaluated, for their effects.

// timingBuiltins are those that such a line may give a time to.
var timingBuiltins = []string{"print", "round", "int", "str", "format"}

// timingLine is a call of print, taken apart.
type timingLine struct {
	clocks   []*syntax.Name // each must stand for the clock, or for a time read from it
	builtins []*syntax.Name // each must still mean the builtin
	others   []syntax.Expr
}

// skippingTimings wraps a statement that is an expression, so that it is left out if it only prints a time.
func (c *compiler) skippingTimings(node syntax.Expr, run stmt) stmt {
	root, attributes := rootOf(node)
	if root == nil || root.ID != "print" || attributes != "()" || !c.namesLacked(node) {
		return run
	}
	line := &timingLine{}
	if !c.takeApart(line, node) || len(line.clocks) == 0 {
		return run
	}
	var tests []condition
	for _, name := range line.clocks {
		tests = append(tests, c.isClock(name))
	}
	for _, name := range line.builtins {
		peek := c.peek(name.ID)
		tests = append(tests, func(f *frame) bool { return peek(f).IsAbsent() })
	}
	others := c.exprs(line.others)
	return func(f *frame) flow {
		if slices.ContainsFunc(tests, func(test condition) bool { return !test(f) }) {
			return run(f)
		}
		for _, other := range others {
			other(f)
		}
		return onward
	}
}

func (c *compiler) isClock(name *syntax.Name) condition {
	lacks := c.lackingPath(name, "")
	return func(f *frame) bool {
		l, isLacked := lacks(f)
		module, _, _ := strings.Cut(l.path, ".")
		return isLacked && (module == "time" || module == "timeit")
	}
}

// namesLacked reports whether an expression has a name that may stand for something not offered.
func (c *compiler) namesLacked(node syntax.Node) (found bool) {
	syntax.Inspect(node, func(inner syntax.Node) bool {
		name, isName := inner.(*syntax.Name)
		found = found || isName && c.module.mayLack[name.ID] && name.ID != "sys" // as in file=sys.stderr
		return !found
	})
	return found
}

// takeApart adds the parts of an expression to a line. It reports false if a time may be put to some other use.
func (c *compiler) takeApart(line *timingLine, node syntax.Node) bool {
	if keyword, isKeyword := node.(*syntax.Keyword); isKeyword {
		node = keyword.Value
	}
	if isStarred(node.(syntax.Expr)) {
		return false
	}
	_, isField := node.(*syntax.FormattedValue)
	if !isField && !c.namesLacked(node) {
		line.others = append(line.others, node.(syntax.Expr))
		return true
	}
	var callee syntax.Node
	switch n := node.(type) {
	case *syntax.Name:
		line.clocks = append(line.clocks, n)
	case *syntax.Call:
		name, isName := n.Func.(*syntax.Name)
		if isName && slices.Contains(timingBuiltins, name.ID) {
			line.builtins = append(line.builtins, name)
			callee = name
		} else if isMethodOfLiteral(n.Func) {
			callee = n.Func
		} else if !c.namesLacked(n.Func) {
			return false
		}
	case *syntax.Attribute, *syntax.BinOp, *syntax.Tuple, *syntax.JoinedStr, *syntax.FormattedValue:
	default:
		return false
	}
	isPlain := true
	syntax.Children(node, func(child syntax.Node) { isPlain = isPlain && (child == callee || c.takeApart(line, child)) })
	return isPlain
}

// isMethodOfLiteral reports whether an expression is like "{:.2f}".format.
func isMethodOfLiteral(node syntax.Expr) bool {
	method, isMethod := node.(*syntax.Attribute)
	if !isMethod {
		return false
	}
	_, isLiteral := method.Value.(*syntax.Constant)
	return isLiteral
}
