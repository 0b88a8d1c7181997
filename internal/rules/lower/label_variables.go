package lower

import (
	"strings"

	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/python/syntax"
	"github.com/grundy-dev/grundy/internal/rules/grundymod"
)

// Rules often make a label in a variable first. If what they assign cannot be lowered, and the variable goes only into
// labels, the next pass lowers it as a label. That is not tried first, since a label refuses some formats that other
// code takes, such as %c.

// assignedValue lowers what is assigned to a target, or is added to a string there.
func (s *scope) assignedValue(node, target syntax.Expr) *value {
	name, isName := target.(*syntax.Name)
	if !isName {
		return s.expr(node)
	}
	key := site{s.path, node}
	if s.guesses.labels[key] {
		return s.moveLabel(node)
	}
	isLowered := false
	defer func() {
		if isLowered {
			return
		}
		fault := recover()
		if _, isRefusal := fault.(refusal); isRefusal && s.goesOnlyIntoLabels(name.ID, map[string]bool{}) {
			s.guesses.labels[key] = true
			startAgain()
		}
		panic(fault)
	}()
	v := s.expr(node)
	isLowered = true
	return v
}

// goesOnlyIntoLabels reports whether a local variable is read only as a part of a label, or of another such variable.
// The names in seen have been asked about already, and any of them that fails makes the first question fail.
func (s *scope) goesOnlyIntoLabels(id string, seen map[string]bool) bool {
	if seen[id] {
		return true
	}
	seen[id] = true
	if s.syntax.Owner(id) != s.syntax || s.syntax.Captured(id) {
		return false
	}
	inLabels := map[*syntax.Name]bool{}
	only := true
	syntax.Inspect(s.syntax.Node, func(node syntax.Node) bool {
		switch n := node.(type) {
		case *syntax.FunctionDef, *syntax.Lambda, *syntax.GeneratorExp, *syntax.ListComp, *syntax.SetComp,
			*syntax.DictComp:
			if node != s.syntax.Node { // names mean other things there
				only = only && !mentions(node, id)
				return false
			}
		case *syntax.Call:
			markLabelParts(s.labelArgument(n), inLabels)
		case *syntax.Return:
			if s.makesLabel {
				markLabelParts(n.Value, inLabels)
			}
		case *syntax.Assign:
			target, isName := n.Targets[0].(*syntax.Name)
			if isName && len(n.Targets) == 1 && mentions(n.Value, id) {
				markLabelParts(n.Value, inLabels)
				only = only && s.goesOnlyIntoLabels(target.ID, seen)
			}
		case *syntax.AugAssign:
			// Only a sum is known to fail, or not, whatever the letters of a string are.
			only = only && (n.Op == syntax.Add || !mentions(n.Target, id))
		case *syntax.Name:
			only = only && (n.ID != id || n.Ctx != syntax.Load || inLabels[n])
		}
		return only
	})
	return only
}

// mentions reports whether a name is anywhere within a node.
func mentions(node syntax.Node, id string) bool {
	found := false
	syntax.Inspect(node, func(inner syntax.Node) bool {
		name, isName := inner.(*syntax.Name)
		found = found || isName && name.ID == id
		return !found
	})
	return found
}

// labelArgument gives the label in a call of Move, and nil for any other call.
func (s *scope) labelArgument(call *syntax.Call) syntax.Expr {
	callee, isName := call.Func.(*syntax.Name)
	if !isName {
		return nil
	}
	owner := s.syntax.Owner(callee.ID)
	fn, found := s.function.Lookup(callee.ID)
	if owner.Parent != nil || owner.Rebound(callee.ID) || !found || fn != grundymod.MoveClass.Value() {
		return nil
	}
	for _, keyword := range call.Keywords {
		if keyword.Arg == "label" {
			return keyword.Value
		}
	}
	if len(call.Args) > 1 && !isStarred(call.Args[0]) {
		return call.Args[1]
	}
	return nil
}

// markLabelParts marks the names whose values an expression only writes into its text. The expression may be nil.
func markLabelParts(node syntax.Expr, marked map[*syntax.Name]bool) {
	var parts []syntax.Expr
	switch n := node.(type) {
	case *syntax.Name:
		marked[n] = true
	case *syntax.JoinedStr:
		parts = n.Values
	case *syntax.FormattedValue:
		parts = []syntax.Expr{n.Value}
	case *syntax.IfExp:
		parts = []syntax.Expr{n.Body, n.OrElse}
	case *syntax.BinOp:
		parts = writtenOperands(n)
	}
	for _, part := range parts {
		markLabelParts(part, marked)
	}
}

// writtenOperands gives those of a sum, or of a template whose every field is %s.
func writtenOperands(n *syntax.BinOp) []syntax.Expr {
	if n.Op == syntax.Add {
		return []syntax.Expr{n.Left, n.Right}
	}
	template, isLiteral := eval.Literal(n.Left)
	if n.Op != syntax.Mod || !isLiteral || template.Kind() != eval.KindStr {
		return nil
	}
	if strings.Count(template.Str(), "%") != strings.Count(template.Str(), "%s") {
		return nil
	}
	if operands, isTuple := n.Right.(*syntax.Tuple); isTuple {
		return operands.Elts
	}
	return []syntax.Expr{n.Right}
}

// roundedInLabel lowers round(number, digits) as a part of a label. With no negative digits it cannot fail, and gives
// a number of the same type, for which the number itself can stand.
func (s *scope) roundedInLabel(round *value, nodes []syntax.Expr) *value {
	args := s.exprs(nodes)
	digits, known := args[1].known()
	if args[0].kind == floatKind && known && digits >= 0 {
		return args[0]
	}
	return s.call(round, positional(args...))
}
