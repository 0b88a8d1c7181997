package parts

import (
	"slices"
	"strings"

	"github.com/grundy-dev/grundy/internal/python/syntax"
)

// The reader does not look into code whose inputs are all own. Such code cannot change a global, since package effects
// has shown that. But an item, a fixed field or a variable from before the loop may be a list, and to change that would
// be seen by other turns. So all code that the rules can reach may change only what it has itself just made.

var (
	changingMethods = []string{
		"add", "append", "appendleft", "clear", "difference_update", "discard", "extend", "extendleft", "insert",
		"intersection_update", "move_to_end", "pop", "popitem", "popleft", "remove", "reverse", "rotate", "setdefault",
		"sort", "subtract", "symmetric_difference_update", "update",
	}
	// The operators with which "op=" changes some type in place.
	changingOperators = []syntax.Operator{
		syntax.Add, syntax.Sub, syntax.Mult, syntax.BitAnd, syntax.BitOr, syntax.BitXor,
	}
	// The modules that offer nothing which changes an argument, or makes something that grows when it is read.
	harmlessModules = []string{"dataclasses", "enum", "functools", "grundy", "itertools", "math", "sys", "typing"}
	// The names from other modules that are harmless too.
	harmlessNames = []string{"bisect", "bisect_left", "bisect_right", "namedtuple", "xor"}
	// The builtins that reach attributes or variables by their names, or tell equal values apart.
	hiddenBuiltins = []string{"delattr", "eval", "exec", "getattr", "globals", "id", "locals", "setattr", "vars"}
)

// changedBy gives the expression whose value a node may change in place, or nil.
func changedBy(node syntax.Node) syntax.Expr {
	switch n := node.(type) {
	case *syntax.Attribute:
		if n.Ctx != syntax.Load || slices.Contains(changingMethods, n.Attr) || strings.HasPrefix(n.Attr, "__") {
			return n.Value
		}
	case *syntax.Subscript:
		if n.Ctx != syntax.Load {
			return n.Value
		}
	case *syntax.AugAssign:
		return n.Target
	}
	return nil
}

// boundBy gives the names that a node itself binds.
func boundBy(node syntax.Node) (names []syntax.Expr) {
	var add func(target syntax.Node)
	add = func(target syntax.Node) {
		switch t := target.(type) {
		case *syntax.Name:
			names = append(names, t)
		case *syntax.Tuple, *syntax.List, *syntax.Starred:
			syntax.Children(t, add)
		}
	}
	switch n := node.(type) {
	case *syntax.Assign:
		for _, target := range n.Targets {
			add(target)
		}
	case *syntax.AnnAssign:
		add(n.Target)
	case *syntax.For:
		add(n.Target)
	case *syntax.Comprehension:
		add(n.Target)
	case *syntax.NamedExpr:
		add(n.Target)
	}
	return names
}

// checkPurity goes through the statements of the top level that some functions can reach, by the names that they use.
func (r *reader) checkPurity(functions ...syntax.Node) {
	used := map[string]bool{}
	reached := map[syntax.Node]bool{}
	reach := func(code syntax.Node) {
		reached[code] = true
		r.checkCode(code, nil)
		syntax.Inspect(code, func(node syntax.Node) bool {
			if name, isName := node.(*syntax.Name); isName {
				used[name.ID] = true
			}
			return true
		})
	}
	for _, function := range functions {
		reach(function)
	}
	for count := 0; count < len(reached); {
		count = len(reached)
		for _, statement := range r.code.Module.Body {
			if !reached[statement] && r.maySet(statement, used) {
				reach(statement)
			}
		}
	}
}

// maySet reports whether a statement of the top level may give a value to any of some names, or change one.
// It refuses an import of one that may not be harmless.
func (r *reader) maySet(statement syntax.Stmt, names map[string]bool) (sets bool) {
	syntax.Inspect(statement, func(node syntax.Node) bool {
		switch n := node.(type) {
		case *syntax.FunctionDef:
			sets = sets || names[n.Name]
			return false
		case *syntax.ClassDef:
			sets = sets || names[n.Name]
			return false
		case *syntax.Import:
			r.checkImport(n, "", n.Names, names)
		case *syntax.ImportFrom:
			r.checkImport(n, n.Module, n.Names, names)
		case *syntax.If:
			return !strings.Contains(r.code.Source(n.Test), "__main__")
		}
		for _, target := range append(boundBy(node), changedBy(node)) {
			name, isName := target.(*syntax.Name)
			sets = sets || isName && names[name.ID]
		}
		return true
	})
	return sets
}

func (r *reader) checkImport(at syntax.Node, from string, imported []*syntax.Alias, used map[string]bool) {
	for _, alias := range imported {
		isHarmless := slices.Contains(harmlessModules, from) || slices.Contains(harmlessModules, alias.Name) ||
			from != "" && slices.Contains(harmlessNames, alias.Name)
		if !isHarmless && (alias.Name == "*" || used[alias.Binds()]) {
			r.refuse(at, "this import")
		}
	}
}

// checkCode refuses a change, within a function, of anything but a variable that only ever holds what it has made.
// The function is the innermost around the code, or nil.
func (r *reader) checkCode(code syntax.Node, function syntax.Node) {
	switch n := code.(type) {
	case *syntax.FunctionDef, *syntax.Lambda:
		function = n
	case *syntax.ClassDef:
		if slices.ContainsFunc(n.Body, func(s syntax.Stmt) bool { return is[*syntax.FunctionDef](s) }) {
			r.refuse(n, "a class with methods")
		}
	case *syntax.Global, *syntax.Nonlocal, *syntax.Match, *syntax.With, *syntax.Try, *syntax.Import, *syntax.ImportFrom:
		if function != nil {
			r.refuse(n, "this statement")
		}
	case *syntax.Name:
		_, isDefined := r.module.Global(n.ID)
		isLocal := function != nil && slices.Contains(r.code.Scope(function).Locals, n.ID)
		isHidden := slices.Contains(hiddenBuiltins, n.ID) && !isDefined
		runsMovesUnread := n.ID == "moves" && function != nil
		if !isLocal && (isHidden || runsMovesUnread) {
			r.refuse(n, "this use of "+n.ID)
		}
	}
	changed := changedBy(code)
	if function != nil && changed != nil && !r.followed[code] && !r.isHarmless(code, changed, function) {
		r.refuse(code, "a change in place of something that other turns may see")
	}
	syntax.Children(code, func(child syntax.Node) { r.checkCode(child, function) })
}

// isHarmless reports whether a change cannot be seen outside one call of a function.
func (r *reader) isHarmless(change syntax.Node, changed syntax.Expr, function syntax.Node) bool {
	if s, isAugmented := change.(*syntax.AugAssign); isAugmented {
		// No container takes a number as the other side, but for a list that is multiplied.
		isNumber := s.Op != syntax.Mult && r.isNumber(s.Value, function)
		if isNumber || !slices.Contains(changingOperators, s.Op) {
			return true
		}
	}
	name, isName := changed.(*syntax.Name)
	return isName && r.alwaysHolds(function, name.ID, r.isNew)
}

// alwaysHolds reports whether a name is a variable of a function, and each statement that binds it passes a test.
func (r *reader) alwaysHolds(function syntax.Node, name string, test func(binding syntax.Node) bool) bool {
	parameters, _ := codeOf(function)
	holds := slices.Index(r.code.Scope(function).Locals, name) >= len(parameters.All())
	syntax.Inspect(function, func(node syntax.Node) bool {
		for _, target := range boundBy(node) {
			holds = holds && (target.(*syntax.Name).ID != name || test(node))
		}
		if parameter, isParameter := node.(*syntax.Arg); isParameter && parameter.Arg == name {
			holds = false
		}
		return holds
	})
	return holds
}

// isNew reports whether a statement gives one name something that nothing else holds, or each of its names a number.
func (r *reader) isNew(binding syntax.Node) bool {
	switch n := binding.(type) {
	case *syntax.Assign:
		if targets, isTuple := n.Targets[0].(*syntax.Tuple); isTuple && len(n.Targets) == 1 && isFlat(targets) {
			values, isDisplay := n.Value.(*syntax.Tuple)
			return isDisplay && !slices.ContainsFunc(values.Elts, func(v syntax.Expr) bool { return !r.makesNew(v) })
		}
		return len(n.Targets) == 1 && is[*syntax.Name](n.Targets[0]) && r.makesNew(n.Value)
	case *syntax.AnnAssign:
		return n.Value == nil || r.makesNew(n.Value)
	}
	return r.givesNumber(binding)
}

// makesNew reports whether the value of an expression is a new object, or one that cannot be changed.
func (r *reader) makesNew(node syntax.Expr) bool {
	switch n := node.(type) {
	case *syntax.Constant, *syntax.BinOp, *syntax.UnaryOp, *syntax.Compare, *syntax.List, *syntax.Tuple, *syntax.Set,
		*syntax.Dict, *syntax.ListComp, *syntax.SetComp, *syntax.DictComp:
		return true
	case *syntax.Subscript:
		return is[*syntax.Slice](n.Slice)
	case *syntax.Call:
		method, isMethod := n.Func.(*syntax.Attribute)
		isCopy := isMethod && method.Attr == "copy"
		return isCopy || r.callsOneOf(n, "dict", "int", "len", "list", "set", "sorted", "tuple")
	}
	return false
}

// callsOneOf reports whether an expression calls one of some builtins, whose name the file binds nowhere.
func (r *reader) callsOneOf(node syntax.Expr, builtins ...string) bool {
	call, isCall := node.(*syntax.Call)
	if !isCall || !is[*syntax.Name](call.Func) {
		return false
	}
	name := call.Func.(*syntax.Name).ID
	_, isBound := r.module.Global(name)
	syntax.Inspect(r.code.Module, func(node syntax.Node) bool {
		scope := r.code.Scope(node)
		isBound = isBound || scope != nil && slices.Contains(scope.Locals, name)
		return !isBound
	})
	return !isBound && slices.Contains(builtins, name)
}

// isNumber reports whether an expression is a literal number, or a variable that only loops over a range bind.
func (r *reader) isNumber(node syntax.Expr, function syntax.Node) bool {
	if name, isName := node.(*syntax.Name); isName {
		return r.alwaysHolds(function, name.ID, r.givesNumber)
	}
	constant, isConstant := node.(*syntax.Constant)
	return isConstant && is[int64](constant.Value)
}

func (r *reader) givesNumber(binding syntax.Node) bool {
	loop, isLoop := binding.(*syntax.For)
	return isLoop && r.callsOneOf(loop.Iter, "range")
}
