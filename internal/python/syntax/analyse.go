package syntax

import (
	"maps"
	"slices"
)

// analyser builds the scopes, and makes the checks that need to know what is around a node.
//
// It first walks the tree, and notes what each scope binds, declares and uses.
// Only then can it tell whose variable a name is, since a function may use a
// variable that the function around it binds further down.
type analyser struct {
	file      *File
	futureEnd int // no import from __future__ may stand after this offset

	// Where the walk is.
	scope  *Scope
	depth  int
	inLoop bool

	// What it has found.
	scopes      []*Scope
	assignments []assignment
}

// assignment records that code in a scope assigns a name, which may be a variable of another scope.
type assignment struct {
	scope *Scope
	name  string
}

func analyse(file *File, module *Module) {
	a := &analyser{file: file, futureEnd: endOfFutureImports(module)}
	a.inNewScope(module, func() { visitAll(module.Body, a.visit) })
	for _, scope := range a.scopes {
		a.checkNonlocals(scope)
		markCaptured(scope)
	}
	for _, assigned := range a.assignments {
		if owner := assigned.scope.Owner(assigned.name); owner != assigned.scope {
			owner.rebound[assigned.name] = true
		}
	}
}

// checkNonlocals checks that each name that a scope declares nonlocal is a variable of a function around it.
func (a *analyser) checkNonlocals(scope *Scope) {
	for _, name := range slices.Sorted(maps.Keys(scope.declared)) { // sorted, so that the error is always the same
		declaration := scope.declared[name]
		if _, nonlocal := declaration.(*Nonlocal); nonlocal && scope.Owner(name).isModule() {
			panic(a.file.fail(declaration, "no function around this one has a variable %s", name).
				Fixf("for a top-level variable, write global %s", name))
		}
	}
}

// markCaptured marks the outer variables that a scope uses, unless only eager
// comprehensions lie between it and their owner: those end before the owner does.
func markCaptured(scope *Scope) {
	for name := range scope.used {
		owner := scope.Owner(name)
		for between := scope; between != owner; between = between.Parent {
			if !between.IsEager() {
				owner.captured[name] = true
			}
		}
	}
}

// inNewScope makes the scope that a node opens, and runs visitBody within it.
func (a *analyser) inNewScope(node Node, visitBody func()) {
	outer := a.scope
	outerInLoop := a.inLoop
	inner := newScope(node, outer, a.depth)
	a.file.scopes[node] = inner
	a.scopes = append(a.scopes, inner)

	a.scope = inner
	a.inLoop = false
	visitBody()
	a.scope = outer
	a.inLoop = outerInLoop

	if outer != nil {
		outer.Height = max(outer.Height, inner.depth-outer.depth+inner.Height)
	}
}

// bind notes that a scope assigns a name. The empty name, which a wildcard has, binds nothing.
func (a *analyser) bind(scope *Scope, name string) {
	if name == "" {
		return
	}
	scope.used[name] = true
	a.assignments = append(a.assignments, assignment{scope, name})
	belongsElsewhere := scope.declared[name] != nil && !scope.isModule()
	if !belongsElsewhere && !scope.local[name] {
		scope.local[name] = true
		scope.Locals = append(scope.Locals, name)
	}
}

// visit analyses a node and all below it.
func (a *analyser) visit(node Node) {
	a.depth++
	if a.depth > maxHeight {
		panic(tooDeep(a.file, node))
	}
	a.scope.Height = max(a.scope.Height, a.depth-a.scope.depth)
	a.note(node)
	a.descend(node)
	a.depth--
}

// note records the names that a node itself uses or binds, and checks that it may stand where it does.
func (a *analyser) note(node Node) {
	switch n := node.(type) {
	case *Name:
		a.scope.used[n.ID] = true
		if n.ID == "super" {
			a.scope.used[ClassCell] = true
		}
		if n.Ctx != Load {
			a.bind(a.scope, n.ID)
		}
	case *ImportFrom:
		if isFutureImport(n) {
			a.checkFutureImport(n)
		}
	case *Alias:
		a.bindImport(n)
	case *ExceptHandler:
		a.bind(a.scope, n.Name)
	case *MatchAs:
		a.bind(a.scope, n.Name)
	case *MatchStar:
		a.bind(a.scope, n.Name)
	case *MatchMapping:
		a.bind(a.scope, n.Rest)
	case *Global:
		a.declare(n, n.Names)
	case *Nonlocal:
		a.declare(n, n.Names)
	case *Break, *Continue:
		if !a.inLoop {
			panic(a.file.fail(n, "%s is outside any loop", a.file.Source(n)).
				Fixf("indent it into its loop, or use return"))
		}
	case *Return:
		a.checkInFunction(n)
	case *Yield, *YieldFrom:
		a.checkInFunction(n)
		a.scope.Yields = true
	case *Starred: // visitItem skips the stars that are allowed
		panic(misplacedStar(a.file, n))
	}
}

// descend visits the children of a node, each in the scope and the loop that it belongs to.
func (a *analyser) descend(node Node) {
	switch n := node.(type) {
	case *FunctionDef:
		visitAll(n.DecoratorList, a.visit)
		a.bind(a.scope, n.Name)
		a.function(n, n.Args, func() { visitAll(n.Body, a.visit) })
	case *Lambda:
		a.function(n, n.Args, func() { a.visit(n.Body) })
	case *ClassDef:
		a.class(n)
	case *ListComp:
		a.comprehension(n, n.Generators, n.Elt)
	case *SetComp:
		a.comprehension(n, n.Generators, n.Elt)
	case *GeneratorExp:
		a.comprehension(n, n.Generators, n.Elt)
	case *DictComp:
		a.comprehension(n, n.Generators, n.Key, n.Value)
	case *NamedExpr:
		a.visit(n.Value)
		a.bindWalrus(n.Target)
	case *AnnAssign:
		a.annotatedAssignment(n)
	case *For:
		a.visit(n.Target)
		a.visit(n.Iter)
		a.loop(n.Body, n.OrElse)
	case *While:
		a.visit(n.Test)
		a.loop(n.Body, n.OrElse)
	case *Tuple, *List, *Set, *Call:
		Children(n, a.visitItem)
	default:
		Children(n, a.visit)
	}
}

// visitItem visits an item of a display or a call, which may have a star.
func (a *analyser) visitItem(item Node) {
	if starred, ok := item.(*Starred); ok {
		item = starred.Value
	}
	a.visit(item)
}

// function visits a def or a lambda. Its defaults belong to the scope around it.
func (a *analyser) function(node Node, args *Arguments, visitBody func()) {
	visitAll(args.Defaults, a.visit)
	visitAll(args.KwDefaults, a.visit)
	a.inNewScope(node, func() {
		for _, arg := range args.All() {
			if a.scope.local[arg.Arg] {
				panic(a.file.fail(arg, "there are two parameters named %s", arg.Arg).Fixf("rename one"))
			}
			a.bind(a.scope, arg.Arg)
		}
		visitBody()
	})
}

// class visits a class statement. Its decorators and bases belong to the scope around it.
func (a *analyser) class(n *ClassDef) {
	visitAll(n.DecoratorList, a.visit)
	visitAll(n.Bases, a.visitItem)
	visitAll(n.Keywords, a.visit)
	a.bind(a.scope, n.Name)
	a.inNewScope(n, func() {
		renamePrivate(a.scope.WrittenName(), n.Body)
		a.scope.local[ClassCell] = true
		a.scope.Locals = append(a.scope.Locals, ClassCell)
		visitAll(n.Body, a.visit)
	})
}

// comprehension visits one of any kind. Its first iterable belongs to the scope around it.
func (a *analyser) comprehension(node Node, clauses []*Comprehension, results ...Expr) {
	a.checkNoWalrusInIterables(clauses)
	a.checkNoWalrusAssigns(node, loopVariables(clauses))
	a.visit(clauses[0].Iter)
	a.depth += len(clauses) // each clause runs as a loop within the one before
	a.inNewScope(node, func() {
		for i, clause := range clauses {
			a.visit(clause.Target)
			if i > 0 {
				a.visit(clause.Iter)
			}
			visitAll(clause.Ifs, a.visit)
		}
		visitAll(results, a.visit)
	})
	a.depth -= len(clauses)
}

// loopVariables gives the names that the clauses of a comprehension assign.
func loopVariables(clauses []*Comprehension) map[string]bool {
	variables := map[string]bool{}
	for _, clause := range clauses {
		Inspect(clause.Target, func(node Node) bool {
			if name, ok := node.(*Name); ok && name.Ctx == Store {
				variables[name.ID] = true
			}
			return true
		})
	}
	return variables
}

func (a *analyser) checkNoWalrusInIterables(clauses []*Comprehension) {
	for _, clause := range clauses {
		Inspect(clause.Iter, func(node Node) bool {
			if _, ok := node.(*NamedExpr); ok {
				panic(a.file.fail(node, ":= cannot stand in what a comprehension runs over").
					Fixf("assign it beforehand"))
			}
			return true
		})
	}
}

// checkNoWalrusAssigns refuses a := that assigns one of a comprehension's variables.
func (a *analyser) checkNoWalrusAssigns(comprehension Node, variables map[string]bool) {
	Inspect(comprehension, func(node Node) bool {
		if walrus, ok := node.(*NamedExpr); ok && variables[walrus.Target.ID] {
			panic(a.file.fail(walrus.Target, ":= cannot assign a comprehension's own variable").
				Fixf("choose another name"))
		}
		_, isLambda := node.(*Lambda) // within which a := assigns the lambda's own variable
		return !isLambda
	})
}

// bindWalrus binds the target of a := in the nearest scope that is not a comprehension.
func (a *analyser) bindWalrus(target *Name) {
	name := target.ID
	owner := a.scope
	for owner.isComprehension() {
		owner = owner.Parent
	}
	if owner.IsClass() && owner != a.scope {
		panic(a.file.fail(target, ":= cannot stand in a comprehension in the body of a class").Fixf("use a for loop"))
	}
	a.bind(owner, name)
	a.scope.used[name] = true
	a.assignments = append(a.assignments, assignment{a.scope, name})
}

func (a *analyser) bindImport(alias *Alias) {
	if alias.Name != "*" {
		a.bind(a.scope, alias.Binds())
		return
	}
	if !a.scope.isModule() {
		panic(a.file.fail(alias, "import * is allowed only at the top level").Fixf("move it there"))
	}
}

// annotatedAssignment skips the annotation, which Grundy never evaluates.
func (a *analyser) annotatedAssignment(n *AnnAssign) {
	name, isName := n.Target.(*Name)
	if n.Simple && !a.scope.isModule() && a.scope.declared[name.ID] != nil {
		panic(a.file.fail(name, "%s is not local, so it cannot be annotated here", name.ID).
			Fixf("remove the annotation"))
	}
	if isName && !n.Simple && n.Value == nil {
		return // x: int makes x local, but (x): int does not
	}
	a.visit(n.Target)
	visitOne(n.Value, a.visit)
}

// loop visits the blocks of a for or a while. The else block is not within the loop.
func (a *analyser) loop(body, orElse []Stmt) {
	outerInLoop := a.inLoop
	a.inLoop = true
	visitAll(body, a.visit)
	a.inLoop = outerInLoop
	visitAll(orElse, a.visit)
}

// checkInFunction checks that a return or a yield is directly within a def or a lambda.
func (a *analyser) checkInFunction(node Node) {
	switch a.scope.Node.(type) {
	case *Module, *ClassDef:
		panic(a.file.fail(node, "return and yield belong within a function").Fixf("indent this into its def"))
	}
	if a.scope.isComprehension() {
		panic(a.file.fail(node, "yield cannot stand within a comprehension").Fixf("use a for loop, or yield from"))
	}
}

// declare notes the names of a global or nonlocal statement.
func (a *analyser) declare(declaration Stmt, names []string) {
	scope := a.scope
	for _, name := range names {
		usedAlready := scope.used[name] && scope.declared[name] == nil
		if usedAlready && !scope.isModule() {
			panic(a.file.fail(declaration, "%s is used in this function before it is declared", name).
				Fixf("move this line to the top of the function"))
		}
		scope.declared[name] = declaration
		scope.used[name] = true
	}
}
