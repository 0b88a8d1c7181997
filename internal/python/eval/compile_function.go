package eval

import (
	"slices"

	"github.com/grundy-dev/grundy/internal/python/syntax"
)

// function compiles what a def or a lambda does where it stands: make a function.
func (c *compiler) function(node syntax.Node, name string, args *syntax.Arguments) expr {
	defaults := c.defaults(args)
	inner := c.functionCode(node, name, args)
	capture := c.capture(inner)
	shared := functionSignature(inner, defaults)
	return func(f *frame) Value {
		fn := &Function{code: inner, signature: shared, closure: capture(f)}
		if len(defaults) > 0 {
			fn.signature = shared.withDefaults(f, defaults)
		}
		return fn.Value()
	}
}

// defaults compiles the defaults of a function's parameters, and gives each under the index of its parameter.
func (c *compiler) defaults(args *syntax.Arguments) map[int]expr {
	defaults := map[int]expr{}
	positional := len(args.PosOnlyArgs) + len(args.Args)
	firstOptional := positional - len(args.Defaults)
	for i, fallback := range args.Defaults {
		defaults[firstOptional+i] = c.expr(fallback)
	}
	firstKeywordOnly := positional
	if args.VarArg != nil {
		firstKeywordOnly++
	}
	for i, fallback := range args.KwDefaults {
		if fallback != nil {
			defaults[firstKeywordOnly+i] = c.expr(fallback)
		}
	}
	return defaults
}

// functionCode compiles the body of a def or a lambda.
func (c *compiler) functionCode(node syntax.Node, name string, args *syntax.Arguments) *code {
	inner := newCompiler(c.module, c.file, c.file.Scope(node), name, c.extra)
	inner.code.parameters = c.parameters(args)
	switch n := node.(type) {
	case *syntax.FunctionDef:
		inner.code.body = inner.block(n.Body)
	case *syntax.Lambda:
		inner.code.body = inner.stmt(&syntax.Return{Span: n.Body.Range(), Value: n.Body})
	}
	return inner.code
}

// parameters lists those of a def or a lambda, without their defaults. They have the first slots of its frame.
func (c *compiler) parameters(args *syntax.Arguments) (parameters []Parameter) {
	for i, arg := range args.All() {
		p := Parameter{Name: arg.Arg}
		switch {
		case i < len(args.PosOnlyArgs):
			p.Kind = PositionalOnly
		case i < len(args.PosOnlyArgs)+len(args.Args):
			p.Kind = Positional
		case arg == args.VarArg:
			p.Kind = VarPositional
		case arg == args.KwArg:
			p.Kind = VarKeyword
		default:
			p.Kind = KeywordOnly
		}
		if arg.Annotation != nil {
			p.Annotation = c.file.Source(arg.Annotation)
		}
		parameters = append(parameters, p)
	}
	return parameters
}

// capture compiles the gathering of the cells that inner code needs.
func (c *compiler) capture(inner *code) func(*frame) []Value {
	slots := c.slotsOf(inner.free)
	return func(f *frame) []Value {
		cells := f.t.NewItems(len(slots))
		for i, slot := range slots {
			cells[i] = f.slots[slot]
		}
		return cells
	}
}

// def compiles a definition.
func (c *compiler) def(n *syntax.FunctionDef) stmt {
	if n.IsAsync {
		return discard(c.refused(n, "async", "write a plain def"))
	}
	return c.decorated(n.Name, n.DecoratorList, c.function(n, c.file.Scope(n).WrittenName(), n.Args))
}

// decorated compiles the binding of a function or a class to its name. Its decorators are evaluated from the top down,
// and applied from the bottom up.
func (c *compiler) decorated(name string, decorators []syntax.Expr, value expr) stmt {
	for _, node := range slices.Backward(decorators) {
		decorator := c.expr(node)
		inner := value
		at := c.site(node)
		value = func(f *frame) Value {
			wrap := decorator(f)
			function := inner(f)
			f.at = at
			return f.t.Call(wrap, function)
		}
	}
	store := c.store(name)
	return func(f *frame) flow {
		store(f, value(f))
		return onward
	}
}
