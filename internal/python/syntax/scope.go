package syntax

import (
	"slices"
	"strings"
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

	local    map[string]bool // Locals as a set
	declared map[string]Stmt // the Global or Nonlocal that lists a name
	used     map[string]bool // the names that are read, bound or declared here
	captured map[string]bool // see Captured
	rebound  map[string]bool // see Rebound
	depth    int             // of Node in the tree
}

func newScope(node Node, parent *Scope, depth int) *Scope {
	return &Scope{
		Node:     node,
		Parent:   parent,
		local:    map[string]bool{},
		declared: map[string]Stmt{},
		used:     map[string]bool{},
		captured: map[string]bool{},
		rebound:  map[string]bool{},
		depth:    depth,
	}
}

// Scope returns the scope that a module, function, class, lambda or comprehension opens.
func (f *File) Scope(node Node) *Scope { return f.scopes[node] }

// Owner returns the scope whose variable a name is when it is used in s. That
// is the module's for a global or a builtin. The variables of a class are hidden
// from the scopes within it, apart from ClassCell.
func (s *Scope) Owner(name string) *Scope {
	for user := s; !s.isModule(); s = s.Parent {
		if s.IsClass() && (s == user) == (name == ClassCell) {
			continue
		}
		if _, global := s.declared[name].(*Global); global {
			return s.Module()
		}
		if s.local[name] {
			return s
		}
	}
	return s
}

func (s *Scope) isModule() bool { return s.Parent == nil }

// ClassCell is the variable through which a method knows its class. A function that names super uses it.
const ClassCell = "__class__"

// IsClass reports whether s is the body of a class.
func (s *Scope) IsClass() bool {
	_, isClass := s.Node.(*ClassDef)
	return isClass
}

// EnclosingClass gives the nearest class around s, or nil.
func (s *Scope) EnclosingClass() *Scope {
	for outer := s.Parent; outer != nil; outer = outer.Parent {
		if outer.IsClass() {
			return outer
		}
	}
	return nil
}

// Module gives the scope of the top level.
func (s *Scope) Module() *Scope {
	for !s.isModule() {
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
