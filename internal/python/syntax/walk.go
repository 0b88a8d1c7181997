package syntax

// Inspect calls visit on node and, if it returns true, on each of its
// descendants in the same way, parents first.
func Inspect(node Node, visit func(Node) bool) {
	if visit(node) {
		Children(node, func(child Node) { Inspect(child, visit) })
	}
}

// Children calls visit on each node directly below node. It skips those that are nil.
func Children(node Node, visit func(Node)) {
	switch n := node.(type) {
	case Expr:
		exprChildren(n, visit)
	case Stmt:
		stmtChildren(n, visit)
	case Pattern:
		patternChildren(n, visit)
	default:
		otherChildren(n, visit)
	}
}

func stmtChildren(node Stmt, visit func(Node)) {
	switch n := node.(type) {
	case *FunctionDef:
		visitAll(n.DecoratorList, visit)
		visitOne(n.Args, visit)
		visitOne(n.Returns, visit)
		visitAll(n.Body, visit)
	case *ClassDef:
		visitAll(n.DecoratorList, visit)
		visitAll(n.Bases, visit)
		visitAll(n.Keywords, visit)
		visitAll(n.Body, visit)
	case *Return:
		visitOne(n.Value, visit)
	case *Delete:
		visitAll(n.Targets, visit)
	case *Assign:
		visitAll(n.Targets, visit)
		visitOne(n.Value, visit)
	case *AugAssign:
		visitOne(n.Target, visit)
		visitOne(n.Value, visit)
	case *AnnAssign:
		visitOne(n.Target, visit)
		visitOne(n.Annotation, visit)
		visitOne(n.Value, visit)
	case *For:
		visitOne(n.Target, visit)
		visitOne(n.Iter, visit)
		visitAll(n.Body, visit)
		visitAll(n.OrElse, visit)
	case *While:
		visitOne(n.Test, visit)
		visitAll(n.Body, visit)
		visitAll(n.OrElse, visit)
	case *If:
		visitOne(n.Test, visit)
		visitAll(n.Body, visit)
		visitAll(n.OrElse, visit)
	case *With:
		visitAll(n.Items, visit)
		visitAll(n.Body, visit)
	case *Match:
		visitOne(n.Subject, visit)
		visitAll(n.Cases, visit)
	case *Raise:
		visitOne(n.Exc, visit)
		visitOne(n.Cause, visit)
	case *Try:
		visitAll(n.Body, visit)
		visitAll(n.Handlers, visit)
		visitAll(n.OrElse, visit)
		visitAll(n.FinalBody, visit)
	case *Assert:
		visitOne(n.Test, visit)
		visitOne(n.Msg, visit)
	case *Import:
		visitAll(n.Names, visit)
	case *ImportFrom:
		visitAll(n.Names, visit)
	case *ExprStmt:
		visitOne(n.Value, visit)
	}
}

func exprChildren(node Expr, visit func(Node)) {
	switch n := node.(type) {
	case *BoolOp:
		visitAll(n.Values, visit)
	case *NamedExpr:
		visitOne(n.Target, visit)
		visitOne(n.Value, visit)
	case *BinOp:
		visitOne(n.Left, visit)
		visitOne(n.Right, visit)
	case *UnaryOp:
		visitOne(n.Operand, visit)
	case *Lambda:
		visitOne(n.Args, visit)
		visitOne(n.Body, visit)
	case *IfExp:
		visitOne(n.Body, visit)
		visitOne(n.Test, visit)
		visitOne(n.OrElse, visit)
	case *Dict:
		visitAll(n.Keys, visit)
		visitAll(n.Values, visit)
	case *Set:
		visitAll(n.Elts, visit)
	case *ListComp:
		visitOne(n.Elt, visit)
		visitAll(n.Generators, visit)
	case *SetComp:
		visitOne(n.Elt, visit)
		visitAll(n.Generators, visit)
	case *DictComp:
		visitOne(n.Key, visit)
		visitOne(n.Value, visit)
		visitAll(n.Generators, visit)
	case *GeneratorExp:
		visitOne(n.Elt, visit)
		visitAll(n.Generators, visit)
	case *Await:
		visitOne(n.Value, visit)
	case *Yield:
		visitOne(n.Value, visit)
	case *YieldFrom:
		visitOne(n.Value, visit)
	case *Compare:
		visitOne(n.Left, visit)
		visitAll(n.Comparators, visit)
	case *Call:
		visitOne(n.Func, visit)
		visitAll(n.Args, visit)
		visitAll(n.Keywords, visit)
	case *FormattedValue:
		visitOne(n.Value, visit)
		visitOne(n.FormatSpec, visit)
	case *JoinedStr:
		visitAll(n.Values, visit)
	case *Attribute:
		visitOne(n.Value, visit)
	case *Subscript:
		visitOne(n.Value, visit)
		visitOne(n.Slice, visit)
	case *Starred:
		visitOne(n.Value, visit)
	case *List:
		visitAll(n.Elts, visit)
	case *Tuple:
		visitAll(n.Elts, visit)
	case *Slice:
		visitOne(n.Lower, visit)
		visitOne(n.Upper, visit)
		visitOne(n.Step, visit)
	}
}

func patternChildren(node Pattern, visit func(Node)) {
	switch n := node.(type) {
	case *MatchValue:
		visitOne(n.Value, visit)
	case *MatchSequence:
		visitAll(n.Patterns, visit)
	case *MatchMapping:
		visitAll(n.Keys, visit)
		visitAll(n.Patterns, visit)
	case *MatchClass:
		visitOne(n.Cls, visit)
		visitAll(n.Patterns, visit)
		visitAll(n.KwdPatterns, visit)
	case *MatchAs:
		visitOne(n.Pattern, visit)
	case *MatchOr:
		visitAll(n.Patterns, visit)
	}
}

// otherChildren is for a module, and for the parts of statements and expressions that are neither.
func otherChildren(node Node, visit func(Node)) {
	switch n := node.(type) {
	case *Module:
		visitAll(n.Body, visit)
	case *Arguments:
		visitAll(n.PosOnlyArgs, visit)
		visitAll(n.Args, visit)
		visitAll(n.Defaults, visit)
		visitOne(n.VarArg, visit)
		visitAll(n.KwOnlyArgs, visit)
		visitAll(n.KwDefaults, visit)
		visitOne(n.KwArg, visit)
	case *Arg:
		visitOne(n.Annotation, visit)
	case *Keyword:
		visitOne(n.Value, visit)
	case *WithItem:
		visitOne(n.ContextExpr, visit)
		visitOne(n.OptionalVars, visit)
	case *MatchCase:
		visitOne(n.Pattern, visit)
		visitOne(n.Guard, visit)
		visitAll(n.Body, visit)
	case *ExceptHandler:
		visitOne(n.Type, visit)
		visitAll(n.Body, visit)
	case *Comprehension:
		visitOne(n.Target, visit)
		visitOne(n.Iter, visit)
		visitAll(n.Ifs, visit)
	}
}

// child is a field's node type, which can be compared with its own nil.
type child interface {
	Node
	comparable
}

// visitOne visits a node unless it is nil. It is generic because a nil *Arg, once made a Node, is no longer nil.
func visitOne[N child](node N, visit func(Node)) {
	var absent N
	if node != absent {
		visit(node)
	}
}

func visitAll[N child](nodes []N, visit func(Node)) {
	for _, node := range nodes {
		visitOne(node, visit)
	}
}
