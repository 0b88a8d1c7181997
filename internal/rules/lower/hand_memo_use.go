package lower

import (
	"slices"

	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/python/syntax"
)

// This file checks how a handMemo is keyed and read, and that no other code uses its dict.

// lookUpByGet takes apart a statement such as found = memo.get(key). It gives nil for any other.
func lookUpByGet(statement syntax.Stmt) (dict, key syntax.Expr) {
	n, isAssign := statement.(*syntax.Assign)
	if !isAssign || len(n.Targets) != 1 {
		return nil, nil
	}
	_, isName := n.Targets[0].(*syntax.Name)
	call, isCall := n.Value.(*syntax.Call)
	if !isName || !isCall || len(call.Args) != 1 || call.Keywords != nil {
		return nil, nil
	}
	method, isMethod := call.Func.(*syntax.Attribute)
	if !isMethod || method.Attr != "get" {
		return nil, nil
	}
	return method.Value, call.Args[0]
}

// returnsWhatItGets reports whether such a statement comes just before if found is not None: return found.
func (m *handMemo) returnsWhatItGets(n *syntax.Assign, next syntax.Stmt) bool {
	dict, key := lookUpByGet(n)
	check, isIf := next.(*syntax.If)
	if !isIf || !sameSyntax(dict, m.dict) || !sameSyntax(key, m.key) {
		return false
	}
	test, isCompare := check.Test.(*syntax.Compare)
	returned, isReturn := check.Body[0].(*syntax.Return)
	if !isCompare || !isReturn || len(test.Ops) != 1 || test.Ops[0] != syntax.IsNot {
		return false
	}
	other, isLiteral := eval.Literal(test.Comparators[0])
	return isLiteral && other.IsNone() && sameSyntax(test.Left, n.Targets[0]) && sameSyntax(returned.Value, test.Left)
}

// isKeyedByArguments reports whether the key holds each parameter, as it was given. The parameter that is the dict, or
// holds it, need not be there.
func (m *handMemo) isKeyedByArguments(def *syntax.FunctionDef) bool {
	key := m.key
	if name, isName := key.(*syntax.Name); isName && assignments(def, name.ID) == 1 {
		key = assignedAtTop(def, name)
		isParameter := func(arg *syntax.Arg) bool { return arg.Arg == name.ID }
		if key == nil || slices.ContainsFunc(def.Args.All(), isParameter) {
			return false
		}
	}
	parts := []syntax.Expr{key}
	if several, isTuple := key.(*syntax.Tuple); isTuple {
		parts = several.Elts
	}
	holder := m.dict
	if attribute, isAttribute := holder.(*syntax.Attribute); isAttribute {
		holder = attribute.Value
	}
	var parameters []syntax.Expr
	for _, arg := range def.Args.All() {
		parameter := &syntax.Name{ID: arg.Arg}
		if assignments(def, arg.Arg) > 0 || !hasSyntax(parts, parameter) && !sameSyntax(parameter, holder) {
			return false
		}
		parameters = append(parameters, parameter)
	}
	return !slices.ContainsFunc(parts, func(part syntax.Expr) bool { return !hasSyntax(parameters, part) })
}

func hasSyntax(among []syntax.Expr, sought syntax.Expr) bool {
	return slices.ContainsFunc(among, func(node syntax.Expr) bool { return sameSyntax(node, sought) })
}

// assignments counts the places within a node that may bind a name.
func assignments(within syntax.Node, id string) (count int) {
	syntax.Inspect(within, func(node syntax.Node) bool {
		binds := false
		switch n := node.(type) {
		case *syntax.Name:
			binds = n.ID == id && n.Ctx != syntax.Load
		case *syntax.MatchAs:
			binds = n.Name == id
		case *syntax.FunctionDef:
			binds = n.Name == id && node != within
		}
		if binds {
			count++
		}
		return true
	})
	return count
}

// assignedAtTop gives the value of a plain assignment to a name that is not within another statement, or nil.
func assignedAtTop(def *syntax.FunctionDef, name *syntax.Name) syntax.Expr {
	for _, statement := range def.Body {
		if n, isAssign := statement.(*syntax.Assign); isAssign && hasSyntax(n.Targets, name) {
			return n.Value
		}
	}
	return nil
}

// isPrivateTo reports whether the uses that have been counted are all that could see or change what the dict holds.
func (m *handMemo) isPrivateTo(function *syntax.Scope) bool {
	def := function.Node.(*syntax.FunctionDef)
	parameters := def.Args.All()
	isDict := func(node syntax.Node) bool {
		name, isName := node.(*syntax.Name)
		return isName && sameSyntax(name, m.dict)
	}
	var reach *syntax.Scope // all the code that can name it
	switch dict := m.dict.(type) {
	case *syntax.Attribute:
		if len(parameters) == 0 || !sameSyntax(dict.Value, &syntax.Name{ID: parameters[0].Arg}) {
			return false
		}
		isDict = func(node syntax.Node) bool {
			attribute, isAttribute := node.(*syntax.Attribute)
			return isAttribute && attribute.Attr == dict.Attr
		}
		for reach = function; reach.Parent != nil; {
			reach = reach.Parent
		}
	case *syntax.Name:
		reach = function.Owner(dict.ID)
		if reach == function && !hasNewDictAsDefault(def.Args, dict.ID) {
			return false
		}
	}

	others := -m.uses
	syntax.Inspect(reach.Node, func(node syntax.Node) bool {
		if isDict(node) {
			others++
		}
		if isBlindUse(node, def, isDict) {
			others--
		}
		return true
	})
	isParameter := reach == function
	return others == 0 && (isParameter || !isParameterOfScope(reach, m.dict))
}

// isBlindUse reports whether a node uses a dict once, and learns nothing of what it holds: it makes the dict, or
// the function passes it on to itself.
func isBlindUse(node syntax.Node, def *syntax.FunctionDef, isDict func(syntax.Node) bool) bool {
	switch n := node.(type) {
	case *syntax.Assign:
		return len(n.Targets) == 1 && isDict(n.Targets[0]) && isNewDict(n.Value)
	case *syntax.AnnAssign:
		return isDict(n.Target) && isNewDict(n.Value)
	case *syntax.Call:
		parameters := def.Args.All()
		last := len(n.Args) - 1
		return sameSyntax(n.Func, &syntax.Name{ID: def.Name}) && last >= 0 && last < len(parameters) &&
			isDict(n.Args[last]) && isDict(&syntax.Name{ID: parameters[last].Arg})
	}
	return false
}

func isNewDict(node syntax.Expr) bool {
	if call, isCall := node.(*syntax.Call); isCall {
		return sameSyntax(call.Func, &syntax.Name{ID: "dict"})
	}
	_, isDisplay := node.(*syntax.Dict)
	return isDisplay
}

func hasNewDictAsDefault(args *syntax.Arguments, name string) bool {
	positional := slices.Concat(args.PosOnlyArgs, args.Args)
	for i, fallback := range args.Defaults {
		if positional[len(positional)-len(args.Defaults)+i].Arg == name {
			return isNewDict(fallback)
		}
	}
	return false
}

// isParameterOfScope reports whether a dict comes from a caller, who may have another name for it.
func isParameterOfScope(scope *syntax.Scope, dict syntax.Expr) bool {
	def, isDef := scope.Node.(*syntax.FunctionDef)
	isIt := func(arg *syntax.Arg) bool { return sameSyntax(&syntax.Name{ID: arg.Arg}, dict) }
	return isDef && slices.ContainsFunc(def.Args.All(), isIt)
}
