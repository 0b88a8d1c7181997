package eval

import (
	"github.com/grundy-dev/grundy/internal/python/syntax"
)

// The compiler turns each node of the syntax tree into a closure, which holds the closures of the node's children.
// In each of its methods, the code outside the closure runs once, and the code within it runs with the rules.
//
// When Go inlines a small function that makes a closure, it inlines nothing within that copy of the closure. So the
// small functions that make the hottest closures are marked go:noinline.

// The compiled forms.
type (
	expr      func(*frame) Value
	condition func(*frame) bool // an expression whose truth is all that matters
	stmt      func(*frame) flow
	setter    func(*frame, Value) // the target of an assignment
)

// flow is how a statement ended.
type flow uint8

// A loop deals with the first three itself. Those from returned on leave it, and the function too.
const (
	onward    flow = iota // to the next statement
	broke                 // by break
	continued             // by continue
	returned              // with frame.result
	suspended             // at a yield, whose value is frame.result
)

// compiler compiles one function. Its eager comprehensions share its frame.
type compiler struct {
	module   *Module
	file     *syntax.File
	code     *code
	scope    *syntax.Scope // the function's, or a comprehension's within it
	slots    map[variable]int
	extra    map[string]Value // names that come before the globals
	bodySlot int              // in the body of a class, the slot of its classBody

	inTry         bool // within any part of a try statement
	importMayFail bool // within the body of a try that catches ImportError
}

func newCompiler(m *Module, file *syntax.File, scope *syntax.Scope, name string, extra map[string]Value) *compiler {
	c := &compiler{module: m, file: file, scope: scope, slots: map[variable]int{}, extra: extra}
	c.code = &code{
		name:   name,
		file:   file,
		scope:  scope,
		module: m,
		extra:  extra,
		height: scope.Height + callLoad,
		yields: scope.Yields,
	}
	if !isTopLevel(scope) {
		c.code.cells = c.declare(scope)
	}
	return c
}

// temporary gives the frame one more slot, and returns its index.
func (c *compiler) temporary() int {
	c.code.slots++
	return c.code.slots - 1
}

// site registers a node that a message may have to point at.
func (c *compiler) site(node syntax.Node) site {
	c.module.sites = append(c.module.sites, source{c.file, node})
	return site(len(c.module.sites) - 1)
}

// refused compiles what fails only if it is reached, so that a pasted program's unused parts do no harm.
// fix is a format.
func (c *compiler) refused(node syntax.Node, what, fix string, args ...any) expr {
	at := c.site(node)
	return func(f *frame) Value {
		f.at = at
		panic(Refuse("%s cannot be used in rules", what).Fixf(fix, args...))
	}
}
