package eval

import (
	"maps"
	"slices"

	"github.com/grundy-dev/grundy/internal/python/syntax"
)

// The compiled forms.
type (
	expr      func(*frame) Value
	condition func(*frame) bool
	stmt      func(*frame) flow
	setter    func(*frame, Value)
)

// flow is how a statement ended.
type flow uint8

const (
	onward flow = iota
	broke
	continued
	returned
	suspended
)

// variable is a name and the scope that owns it.
type variable struct {
	owner *syntax.Scope
	name  string
}

// compiler compiles one function. Its eager comprehensions share its frame.
type compiler struct {
	module  *Module
	file    *syntax.File
	code    *code
	scope   *syntax.Scope // the function's, or a comprehension's within it
	slots   map[variable]int
	extra   map[string]Value
	guarded bool // within a try

	importMayFail bool // within the body of a try that catches ImportError
}

func newCompiler(m *Module, file *syntax.File, scope *syntax.Scope, name string, extra map[string]Value) *compiler {
	c := &compiler{module: m, file: file, scope: scope, slots: map[variable]int{}, extra: extra}
	c.code = &code{extra: extra, name: name, file: file, scope: scope, module: m, height: scope.Height + 4, yields: scope.Yields}
	if scope.Parent != nil {
		c.code.cells = c.declare(scope)
	}
	return c
}

// declare gives slots to a scope's locals, and returns those that must hold cells.
func (c *compiler) declare(scope *syntax.Scope) (cells []int) {
	for _, name := range scope.Locals {
		slot := c.temporary()
		c.slots[variable{scope, name}] = slot
		if scope.Captured(name) {
			cells = append(cells, slot)
		}
	}
	return cells
}

func (c *compiler) temporary() int {
	c.code.slots++
	return c.code.slots - 1
}

// slot finds a variable, and adds it to the closure if it belongs to an outer function.
func (c *compiler) slot(v variable) int {
	slot, known := c.slots[v]
	if !known {
		slot = c.temporary()
		c.slots[v], c.code.free, c.code.freeSlots = slot, append(c.code.free, v), append(c.code.freeSlots, slot)
	}
	return slot
}

func (c *compiler) site(node syntax.Node) site {
	c.module.sites = append(c.module.sites, source{c.file, node})
	return site(len(c.module.sites) - 1)
}

func (c *compiler) load(node *syntax.Name) expr {
	name, owner, at, scope := node.ID, c.scope.Owner(node.ID), c.site(node), c.scope
	if owner.Parent == nil {
		if v, found := c.extra[name]; found {
			return constant(v)
		}
		global, builtin := c.module.global(name), c.module.builtin(name)
		return func(f *frame) Value {
			if v := *global; !v.IsAbsent() {
				return v
			}
			if v := *builtin; !v.IsAbsent() {
				return v
			}
			f.at = at
			if l, found := c.module.lacks(variable{owner, name}); found {
				panic(l.refuse())
			}
			visible := slices.Collect(maps.Keys(c.extra))
			for s := scope; s.Parent != nil; s = s.Parent {
				visible = append(visible, s.Locals...)
			}
			panic(c.module.unknownName(name, visible))
		}
	}
	slot := c.slot(variable{owner, name})
	unbound := func(f *frame) *Exception {
		f.at = at
		if l, found := c.module.lacks(variable{owner, name}); found {
			return l.refuse()
		}
		typ := unboundLocalError
		if owner != scope {
			typ = NameError
		}
		e := Raise(typ, "the local variable '%s' is used before it is assigned", name)
		e.Fixf("assign it on every path that leads here")
		if _, global := c.module.Global(name); global {
			e.Fixf("to mean the top-level %s, add: global %s", name, name)
		}
		return e
	}
	if owner.Captured(name) {
		return func(f *frame) Value {
			if v := *f.slots[slot].cell(); !v.IsAbsent() {
				return v
			}
			panic(unbound(f))
		}
	}
	return func(f *frame) Value {
		if v := f.slots[slot]; !v.IsAbsent() {
			return v
		}
		panic(unbound(f))
	}
}

// peek compiles the reading of a variable that may be unbound.
func (c *compiler) peek(name string) expr {
	owner := c.scope.Owner(name)
	if owner.Parent == nil {
		global := c.module.global(name)
		return func(*frame) Value { return *global }
	}
	slot := c.slot(variable{owner, name})
	if owner.Captured(name) {
		return func(f *frame) Value { return *f.slots[slot].cell() }
	}
	return func(f *frame) Value { return f.slots[slot] }
}

func (c *compiler) store(name string) setter {
	owner := c.scope.Owner(name)
	if owner.Parent == nil {
		global := c.module.global(name)
		return func(_ *frame, v Value) { *global = v }
	}
	slot := c.slot(variable{owner, name})
	if owner.Captured(name) {
		return func(f *frame, v Value) { *f.slots[slot].cell() = v }
	}
	return func(f *frame, v Value) { f.slots[slot] = v }
}

// functionCode compiles the body of a def or a lambda.
func (c *compiler) functionCode(node syntax.Node, name string, args *syntax.Arguments) *code {
	inner := newCompiler(c.module, c.file, c.file.Scope(node), name, c.extra)
	for i, arg := range args.All() {
		p := Parameter{Name: arg.Arg, Kind: KeywordOnly}
		switch {
		case i < len(args.PosOnlyArgs):
			p.Kind = PositionalOnly
		case i < len(args.PosOnlyArgs)+len(args.Args):
			p.Kind = Positional
		case arg == args.VarArg:
			p.Kind = VarPositional
		case arg == args.KwArg:
			p.Kind = VarKeyword
		}
		if arg.Annotation != nil {
			p.Annotation = c.file.Source(arg.Annotation)
		}
		inner.code.parameters = append(inner.code.parameters, p)
	}
	switch n := node.(type) {
	case *syntax.FunctionDef:
		inner.code.body = inner.block(n.Body)
	case *syntax.Lambda:
		inner.code.body = inner.stmt(&syntax.Return{Span: n.Body.Range(), Value: n.Body})
	}
	return inner.code
}

// capture compiles the gathering of the cells that inner code needs.
func (c *compiler) capture(inner *code) func(*frame) []Value {
	slots := make([]int, len(inner.free))
	for i, v := range inner.free {
		slots[i] = c.slot(v)
	}
	return func(f *frame) []Value {
		cells := make([]Value, len(slots))
		for i, slot := range slots {
			cells[i] = f.slots[slot]
		}
		return cells
	}
}

// function compiles what a def or a lambda does where it stands: make a function.
func (c *compiler) function(node syntax.Node, name string, args *syntax.Arguments) expr {
	positional := len(args.PosOnlyArgs) + len(args.Args)
	nodes := append(make([]syntax.Expr, positional-len(args.Defaults)), args.Defaults...)
	if args.VarArg != nil {
		nodes = append(nodes, nil)
	}
	defaults := map[int]expr{}
	for i, fallback := range append(nodes, args.KwDefaults...) {
		if fallback != nil {
			defaults[i] = c.expr(fallback)
		}
	}
	inner := c.functionCode(node, name, args)
	capture, shared := c.capture(inner), newSignature(name, inner.parameters)
	return func(f *frame) Value {
		fn := &Function{code: inner, signature: shared, closure: capture(f)}
		if len(defaults) > 0 {
			parameters := slices.Clone(inner.parameters)
			for i := range parameters {
				if fallback := defaults[i]; fallback != nil {
					parameters[i].Default = fallback(f)
				}
			}
			fn.signature = newSignature(name, parameters)
		}
		return fn.Value()
	}
}

// refused compiles what fails only if it is reached, so that a pasted program's
// unused parts do no harm.
func (c *compiler) refused(node syntax.Node, what, fix string) expr {
	at := c.site(node)
	return func(f *frame) Value {
		f.at = at
		panic(Refuse("%s cannot be used in rules", what).Fixf("%s", fix))
	}
}
