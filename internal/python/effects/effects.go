// Package effects is the one account of what Python code may change.
//
// A value is kept if it outlives a call into the rules: a global, a variable of
// a closure that the top level made, a parameter's default, a result in a cache,
// and all that those hold. An Account reads the code that a call can reach, and
// says whether it may change a kept value. It errs only one way: what it cannot
// show to be pure counts as a change.
//
// The reading ignores the order of statements. Each variable has one reach
// (reach.go), which grows until another pass over the code adds nothing.
// statements.go, expressions.go and calls.go make a pass, builtins.go says what
// the functions and methods written in Go do, and kept.go looks into kept values.
// classes.go, attributes.go and methods.go read the use of user classes, and
// specials.go that of the special methods which Python calls unasked.
//
// fingerprint.go tells whether two runs left the same kept values behind.
// cache.go tells whether a cache holds only what its function would give.
// format.go tells whether making a string can raise an error.
package effects

import (
	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/python/syntax"
)

// Change is code that may change a kept value.
type Change struct {
	Place diag.Place
	What  string // such as "assigns K, which outlasts the call"
}

// Account answers for one module, as long as its kept values stay as they are.
type Account struct {
	module      *eval.Module
	contents    map[eval.Value]*contents
	builtins    map[eval.Value]builtin
	transparent map[eval.Value]bool // of each cache that has been asked about
}

// NewAccount makes the account of a module.
func NewAccount(module *eval.Module) *Account {
	return &Account{
		module:      module,
		contents:    map[eval.Value]*contents{},
		builtins:    map[eval.Value]builtin{},
		transparent: map[eval.Value]bool{},
	}
}

// OfRule gives a change that calling a function on a position may make, or nil if there can be none.
func (a *Account) OfRule(function eval.Value) *Change {
	r := a.newReading()
	return r.settle(func() {
		r.callKept(function, arguments{spread: r.see(r.position())})
	})
}

// OfCall is OfRule for a call on kept values. The last len(keywords) of those are keyword arguments.
func (a *Account) OfCall(function eval.Value, values []eval.Value, keywords []string) *Change {
	r := a.newReading()
	return r.settle(func() {
		args := arguments{keywords: map[string]reach{}}
		firstKeyword := len(values) - len(keywords)
		for _, v := range values[:firstKeyword] {
			args.positional = append(args.positional, r.mention(v))
		}
		for i, keyword := range keywords {
			args.keywords[keyword] = r.mention(values[firstKeyword+i])
		}
		r.callKept(function, args)
	})
}

// Lookup gives the value of a name. It reports false if nothing is known of that,
// and gives the zero Value for any data that holds no function and no iterator.
type Lookup func(name string) (eval.Value, bool)

// OfExpression is OfRule for an expression, to which every variable from outside it counts as kept.
func (a *Account) OfExpression(file *syntax.File, scope *syntax.Scope, node syntax.Expr, lookup Lookup) *Change {
	r := a.newReading()
	code := &definition{file: file, lookup: lookup, surroundings: scope}
	return r.settle(func() {
		r.within(code, scope).expr(node)
	})
}

// reading is the state of one question.
type reading struct {
	*Account
	definitions map[*eval.Function]*definition
	functions   map[functionKey]*function
	reached     []*function // in the order in which they were found
	variables   map[variable]reach

	defaultsRead map[*eval.Function]bool // in this pass
	escapedKept  map[eval.Value]bool     // the kept functions and classes that have been used as values, in this pass
	constructing map[*eval.Type]bool     // the classes whose call is being read

	// Which container a value is put into is not followed, so any changeable one may hold these.
	stored reach
	// Nor is it followed which function a value is. One that is used as a value has escaped: it may be
	// given what any such call passes, and the call may give what any such function returns.
	passed, returned reach

	classes  []*eval.Type // those that an instance may have
	specials specials

	grew   bool       // some reach has, in this pass
	place  diag.Place // of the statement that is being read
	change *Change
}

// definition is kept code: a function that the top level made, or an expression.
type definition struct {
	file   *syntax.File
	lookup Lookup
	// The variables of this scope, and of those around it, are kept. Those of the scopes within it are not.
	surroundings *syntax.Scope
}

// function is a kept function, or a def or a lambda within kept code.
type function struct {
	functionKey
	args    *syntax.Arguments
	result  reach
	escaped bool
}

type functionKey struct {
	code  *definition
	scope *syntax.Scope
}

type variable struct {
	code  *definition
	owner *syntax.Scope
	name  string
}

func (a *Account) newReading() *reading {
	return &reading{
		Account:      a,
		definitions:  map[*eval.Function]*definition{},
		functions:    map[functionKey]*function{},
		variables:    map[variable]reach{},
		constructing: map[*eval.Type]bool{},
	}
}

// settle makes passes until one finds a change or learns nothing. Reaches only grow, and have few bits, so that ends.
func (r *reading) settle(entry func()) *Change {
	for r.grew = true; r.grew && r.change == nil; {
		r.grew = false
		r.defaultsRead = map[*eval.Function]bool{}
		r.escapedKept = map[eval.Value]bool{}
		entry()
		for i := 0; i < len(r.reached); i++ { // reading a function may add others
			r.read(r.reached[i])
		}
		r.readSpecials()
	}
	return r.change
}

// widen adds to a reach.
func (r *reading) widen(known *reach, more reach) {
	joined := known.or(more)
	if joined != *known {
		*known = joined
		r.grew = true
	}
}

func (r *reading) widenVariable(v variable, more reach) {
	known := r.variables[v]
	r.widen(&known, more)
	r.variables[v] = known
}

// report notes a change, unless one has been found already.
func (r *reading) report(what string) {
	if r.change == nil {
		r.change = &Change{Place: r.place, What: what}
	}
}

// modify notes that a container is changed, and may hold some value afterwards.
func (r *reading) modify(container, added reach) {
	if container.kept.itself() {
		r.report("changes a value that outlasts the call")
	}
	r.widen(&r.stored, added)
}

// itemOf gives the reach of an item of a container.
func (r *reading) itemOf(container reach) reach {
	if container.instance.itself() {
		return r.heldBy(container).or(r.specials.item)
	}
	return r.heldBy(container)
}

// heldBy gives the reach of an item or an attribute that a value itself holds.
func (r *reading) heldBy(holder reach) reach {
	if (holder.changeable | holder.instance).itself() {
		return holder.inner().or(r.stored)
	}
	return holder.inner()
}

// anyPartOf gives the reach of whatever can be made of a value and of all that it holds.
func (r *reading) anyPartOf(whole reach) reach {
	if whole.changeable|whole.instance != 0 {
		whole = whole.or(r.stored)
	}
	if whole.instance != 0 {
		whole = whole.or(r.specials.item).or(r.specials.arithmetic)
	}
	return whole.atAnyDepth()
}
