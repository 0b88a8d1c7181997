package syntax

import (
	"slices"
	"strings"

	"github.com/grundy-dev/grundy/internal/diag"
)

// Scope holds the variables of a module, function, class or comprehension.
type Scope struct {
	Node   Node
	Parent *Scope // nil for a module
	// Locals are the names bound here, parameters first: the positional ones,
	// *args, the keyword-only ones and **kwargs.
	Locals []string
	// Yields says that this is a generator function.
	Yields bool
	// Height is the depth of the tree below Node.
	Height int

	local    map[string]bool
	declared map[string]Stmt // by a Global or a Nonlocal
	used     map[string]bool
	captured map[string]bool
	rebound  map[string]bool
	depth    int // of Node in the tree
}

// Scope returns the scope that a module, function, lambda or comprehension opens.
func (f *File) Scope(node Node) *Scope { return f.scopes[node] }

// Owner returns the scope whose variable a name is when it is used in s. That
// is the module's for a global or a builtin.
func (s *Scope) Owner(name string) *Scope {
	for ; s.Parent != nil; s = s.Parent {
		if _, global := s.declared[name].(*Global); global {
			return s.module()
		}
		if s.local[name] {
			return s
		}
	}
	return s
}

func (s *Scope) module() *Scope {
	for s.Parent != nil {
		s = s.Parent
	}
	return s
}

// Captured reports whether a local is used by a function or generator
// expression within s, and so may outlive its call.
func (s *Scope) Captured(name string) bool { return s.captured[name] }

// Rebound reports whether a scope within s assigns this variable of s.
func (s *Scope) Rebound(name string) bool { return s.rebound[name] }

// IsEager reports whether s is a list, set or dict comprehension, which runs
// to its end where it stands.
func (s *Scope) IsEager() bool {
	switch s.Node.(type) {
	case *ListComp, *SetComp, *DictComp:
		return true
	}
	return false
}

func (s *Scope) isComprehension() bool {
	_, lazy := s.Node.(*GeneratorExp)
	return lazy || s.IsEager()
}

// All lists the parameters in the order of Scope.Locals.
func (a *Arguments) All() []*Arg {
	all := slices.Concat(a.PosOnlyArgs, a.Args, []*Arg{a.VarArg}, a.KwOnlyArgs, []*Arg{a.KwArg})
	return slices.DeleteFunc(all, func(arg *Arg) bool { return arg == nil })
}

// Binds gives the name that an import binds.
func (a *Alias) Binds() string {
	if a.AsName != "" {
		return a.AsName
	}
	first, _, _ := strings.Cut(a.Name, ".")
	return first
}

// analyser builds the scopes, and makes the checks that need to know what is around a node.
type analyser struct {
	file   *File
	scope  *Scope
	scopes []*Scope
	stores []store
	depth  int
	inLoop bool
}

type store struct {
	scope *Scope
	name  string
}

func analyse(file *File, module *Module) {
	a := &analyser{file: file}
	a.within(module, func() { visitAll(module.Body, a.visit) })
	for _, s := range a.scopes {
		for name, declaration := range s.declared {
			if _, nonlocal := declaration.(*Nonlocal); nonlocal && s.Owner(name).Parent == nil {
				panic(file.fail(declaration, "no function around this one has a variable %s", name).Fixf("for a top-level variable, write global %s", name))
			}
		}
		for name := range s.used {
			owner := s.Owner(name)
			for between := s; between != owner; between = between.Parent {
				owner.captured[name] = owner.captured[name] || !between.IsEager()
			}
		}
	}
	for _, st := range a.stores {
		if owner := st.scope.Owner(st.name); owner != st.scope {
			owner.rebound[st.name] = true
		}
	}
}

func (a *analyser) within(node Node, visit func()) {
	outer, inLoop := a.scope, a.inLoop
	s := &Scope{
		Node: node, Parent: outer, depth: a.depth, declared: map[string]Stmt{},
		local: map[string]bool{}, used: map[string]bool{}, captured: map[string]bool{}, rebound: map[string]bool{},
	}
	a.file.scopes[node], a.scopes = s, append(a.scopes, s)
	a.scope, a.inLoop = s, false
	visit()
	a.scope, a.inLoop = outer, inLoop
	if outer != nil {
		outer.Height = max(outer.Height, s.depth-outer.depth+s.Height)
	}
}

func (a *analyser) bind(s *Scope, name string) {
	if name == "" {
		return
	}
	s.used[name], a.stores = true, append(a.stores, store{s, name})
	if !s.local[name] && (s.declared[name] == nil || s.Parent == nil) {
		s.local[name], s.Locals = true, append(s.Locals, name)
	}
}

func (a *analyser) visit(node Node) {
	a.depth++
	if a.depth > maxHeight {
		panic(tooDeep(a.file, node))
	}
	a.scope.Height = max(a.scope.Height, a.depth-a.scope.depth)
	if !a.opens(node) {
		a.note(node)
	}
	a.depth--
}

// opens visits a node that has a scope of its own, and reports whether it was one.
func (a *analyser) opens(node Node) bool {
	switch n := node.(type) {
	case *FunctionDef:
		visitAll(n.DecoratorList, a.visit)
		a.bind(a.scope, n.Name)
		a.function(n, n.Args, func() { visitAll(n.Body, a.visit) })
	case *Lambda:
		a.function(n, n.Args, func() { a.visit(n.Body) })
	case *ClassDef:
		a.bind(a.scope, n.Name)
		a.within(n, func() { visitAll(n.Body, a.visit) })
	case *ListComp:
		a.comprehension(n, n.Generators, n.Elt)
	case *SetComp:
		a.comprehension(n, n.Generators, n.Elt)
	case *GeneratorExp:
		a.comprehension(n, n.Generators, n.Elt)
	case *DictComp:
		a.comprehension(n, n.Generators, n.Key, n.Value)
	default:
		return false
	}
	return true
}

func (a *analyser) function(node Node, args *Arguments, body func()) {
	visitAll(args.Defaults, a.visit)
	visitAll(args.KwDefaults, a.visit)
	a.within(node, func() {
		for _, arg := range args.All() {
			if a.scope.local[arg.Arg] {
				panic(a.file.fail(arg, "there are two parameters named %s", arg.Arg).Fixf("rename one"))
			}
			a.bind(a.scope, arg.Arg)
		}
		body()
	})
}

func (a *analyser) comprehension(node Node, clauses []*Comprehension, results ...Expr) {
	a.checkWalruses(node, clauses)
	a.visit(clauses[0].Iter)
	a.depth += len(clauses)
	a.within(node, func() {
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

// checkWalruses finds a := in what a comprehension runs over, or one that assigns the variable of a later clause.
func (a *analyser) checkWalruses(node Node, clauses []*Comprehension) {
	variables := map[string]bool{}
	for _, clause := range clauses {
		Inspect(clause.Target, func(inner Node) bool {
			if name, ok := inner.(*Name); ok && name.Ctx == Store {
				variables[name.ID] = true
			}
			return true
		})
		Inspect(clause.Iter, func(inner Node) bool {
			if _, ok := inner.(*NamedExpr); ok {
				panic(a.file.fail(inner, ":= cannot stand in what a comprehension runs over").
					Fixf("assign it beforehand"))
			}
			return true
		})
	}
	Inspect(node, func(inner Node) bool {
		if walrus, ok := inner.(*NamedExpr); ok && variables[walrus.Target.ID] {
			panic(a.file.fail(walrus.Target, ":= cannot assign a comprehension's own variable").
				Fixf("choose another name"))
		}
		_, isLambda := inner.(*Lambda)
		return !isLambda
	})
}

// note visits a node that stays within the present scope.
func (a *analyser) note(node Node) {
	s := a.scope
	switch n := node.(type) {
	case *Name:
		s.used[n.ID] = true
		if n.Ctx != Load {
			a.bind(s, n.ID)
		}
	case *NamedExpr:
		a.visit(n.Value)
		a.namedTarget(n.Target)
		return
	case *Alias:
		if n.Name != "*" {
			a.bind(s, n.Binds())
		} else if s.Parent != nil {
			panic(a.file.fail(n, "import * is allowed only at the top level").Fixf("move it there"))
		}
	case *ExceptHandler:
		a.bind(s, n.Name)
	case *MatchAs:
		a.bind(s, n.Name)
	case *MatchStar:
		a.bind(s, n.Name)
	case *MatchMapping:
		a.bind(s, n.Rest)
	case *Global:
		a.declare(n, n.Names)
	case *Nonlocal:
		a.declare(n, n.Names)
	case *AnnAssign:
		if name, ok := n.Target.(*Name); ok && s.Parent != nil && s.declared[name.ID] != nil {
			panic(a.file.fail(name, "%s is not local, so it cannot be annotated here", name.ID).
				Fixf("remove the annotation"))
		}
		a.visit(n.Target)
		visitOne(n.Value, a.visit)
		return
	case *For:
		a.visit(n.Target)
		a.loop(n.Iter, n.Body, n.OrElse)
		return
	case *While:
		a.loop(n.Test, n.Body, n.OrElse)
		return
	case *Break, *Continue:
		if !a.inLoop {
			panic(a.file.fail(n, "%s is outside any loop", a.file.Source(n)).Fixf("indent it into its loop, or use return"))
		}
	case *Return, *Yield, *YieldFrom:
		a.leave(n)
	case *Starred:
		panic(loneStar(a.file, n))
	case *Tuple, *List, *Set, *Call:
		Children(n, func(child Node) {
			if starred, ok := child.(*Starred); ok {
				child = starred.Value
			}
			a.visit(child)
		})
		return
	}
	Children(node, a.visit)
}

func loneStar(file *File, node Node) *diag.Error {
	return file.fail(node, "a star unpacks only into a tuple, a list, a set or a call").Fixf("add a comma after it, or write yield from")
}

func (a *analyser) leave(node Node) {
	_, returns := node.(*Return)
	switch a.scope.Node.(type) {
	case *FunctionDef, *Lambda:
		a.scope.Yields = a.scope.Yields || !returns
	case *Module, *ClassDef:
		panic(a.file.fail(node, "return and yield belong within a function").Fixf("indent this into its def"))
	default:
		panic(a.file.fail(node, "yield cannot stand within a comprehension").Fixf("use a for loop, or yield from"))
	}
}

// namedTarget binds the name of a walrus, which passes through comprehensions.
func (a *analyser) namedTarget(target *Name) {
	s := a.scope
	s.used[target.ID] = true
	for s.isComprehension() {
		s = s.Parent
	}
	a.bind(s, target.ID)
	a.stores = append(a.stores, store{a.scope, target.ID})
}

func (a *analyser) declare(declaration Stmt, names []string) {
	for _, name := range names {
		if a.scope.Parent != nil && a.scope.used[name] && a.scope.declared[name] == nil {
			panic(a.file.fail(declaration, "%s is used in this function before it is declared", name).Fixf("move this line to the top of the function"))
		}
		a.scope.declared[name], a.scope.used[name] = declaration, true
	}
}

func (a *analyser) loop(head Expr, body, orElse []Stmt) {
	a.visit(head)
	outer := a.inLoop
	a.inLoop = true
	visitAll(body, a.visit)
	a.inLoop = outer
	visitAll(orElse, a.visit)
}
