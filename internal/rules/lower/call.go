package lower

import (
	"cmp"
	"slices"

	"github.com/grundy-dev/grundy/internal/python/effects"
	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/python/params"
	"github.com/grundy-dev/grundy/internal/python/syntax"
	"github.com/grundy-dev/grundy/internal/rules/grundymod"
)

// Every call of a Python function is inlined.

// definition is a Python function as the lowering sees it.
type definition struct {
	syntax    *syntax.Scope
	signature params.Signature
	defaults  []*value       // of each parameter, or nil
	outer     *locals        // around an inner function
	function  *eval.Function // the function itself, or the one that an inner function is in
	cached    bool           // it is called through functools.cache or lru_cache
}

// callExpr lowers a call as it is written.
func (s *scope) callExpr(n *syntax.Call) *value {
	method, isMethod := n.Func.(*syntax.Attribute)
	if !isMethod {
		return s.callWith(s.expr(n.Func), n)
	}
	receiver := s.notNone(s.expr(method.Value))
	if isLogCall(receiver, method.Attr, n) {
		return s.logCall(n)
	}
	if isModuleOrType(receiver) {
		return s.callWith(s.attribute(receiver, method.Attr), n)
	}
	return s.callMethod(receiver, method.Attr, s.arguments(n, false))
}

func isModuleOrType(v *value) bool {
	return v.kind == constantKind && (v.constant.AsLibrary() != nil || v.constant.Kind() == eval.KindType)
}

// callWith calls a function with the arguments of a call.
func (s *scope) callWith(fn *value, n *syntax.Call) *value {
	isMove := fn.constant == grundymod.MoveClass.Value()
	return s.call(fn, s.arguments(n, isMove))
}

// arguments lowers those of a call, in order. If it makes a Move, its label is lowered as a label.
func (s *scope) arguments(n *syntax.Call, isMove bool) (args arguments) {
	const labelIndex = 1 // Move(to, label)
	lower := func(node syntax.Expr, isLabel bool) *value {
		if isMove && isLabel {
			return s.moveLabel(node)
		}
		return s.expr(node)
	}
	for i, node := range n.Args {
		star, isStarred := node.(*syntax.Starred)
		if isStarred {
			node = star.Value
		}
		isLabel := i == labelIndex && !isStarred && !args.positional[0].isStarred
		args.positional = append(args.positional, argument{lower(node, isLabel), isStarred})
	}
	for _, keyword := range n.Keywords {
		if keyword.Arg == "" {
			s.refuse("a call has **")
		}
		args.names = append(args.names, keyword.Arg)
		args.keywords = append(args.keywords, lower(keyword.Value, keyword.Arg == "label"))
	}
	return args
}

// apply calls a function with positional arguments.
func (s *scope) apply(fn *value, args ...*value) *value { return s.call(fn, positional(args...)) }

// call gives the result of a call as one value.
func (s *scope) call(fn *value, args arguments) *value {
	if s.definitionOf(s.notNone(fn)) == nil {
		return s.callBuiltin(fn, args)
	}
	return s.choose(func(give func(*value)) { s.callThen(fn, args, give) })
}

// callThen lowers a call, and then for each value that it may give, so that those need no common type.
func (s *scope) callThen(fn *value, args arguments, then func(*value)) {
	d := s.definitionOf(s.notNone(fn))
	if d == nil {
		then(s.callBuiltin(fn, args))
		return
	}
	inner := s.begin(d, args)
	if d.syntax.Yields {
		then(s.generator(func(yield func(*value)) {
			inner.onYield = yield
			inner.functionBody(func(*value) {})
		}))
		return
	}
	inner.functionBody(func(result *value) {
		if d.cached && result.holdsStream() {
			s.refuse("an iterator is cached")
		}
		then(result)
	})
}

// begin opens the scope of a call, with its parameters bound. It gives up where Python would raise a TypeError.
func (s *scope) begin(d *definition, args arguments) *scope {
	s.refuseRecursion()
	signature := &d.signature
	first, rest := s.spread(args, signature.Positional)
	if rest != nil && len(first) < signature.Positional {
		s.refuse("the number of arguments is not known")
	}
	inner := s.enter(d.syntax, d.outer, d.function)
	if d.cached {
		s.guesses.cached[inner.path] = true
		s.checkCacheKeys(slices.Concat(first, []*value{rest}, args.keywords))
	}
	matched, fits := match(signature, first, args)
	if !fits {
		s.giveUp()
	}
	for i, p := range signature.Parameters {
		switch p.Kind {
		case params.VarKeyword:
			s.refuse("a function has **%s", p.Name)
		case params.VarPositional:
			inner.bind(p.Name, cmp.Or(rest, tuple()))
		default:
			inner.bind(p.Name, cmp.Or(matched[i], d.defaults[i]))
		}
	}
	if rest != nil && !signature.HasVarPositional() {
		s.giveUpIf(s.truthOf(rest)) // there are too many, unless it is empty
	}
	return inner
}

// refuseRecursion refuses a call that has been inlined within itself many times.
// A few times are allowed, since a recursion on constants may soon end.
func (s *scope) refuseRecursion() {
	const mostRecursion = 8
	calls := 0
	for p := s.path; p != nil; p = p.caller {
		if p.call == s.node {
			calls++
		}
	}
	if calls > mostRecursion {
		s.refuse("this call is recursive")
	}
}

// functionBody lowers the function whose scope this is, and then for each value that it may return.
func (s *scope) functionBody(then func(*value)) {
	defer s.nest()()
	s.block(func(end *label) {
		s.onReturn = func(v *value) {
			then(v)
			s.jump(end)
		}
		switch n := s.syntax.Node.(type) {
		case *syntax.FunctionDef:
			s.statements(n.Body)
			s.onReturn(none)
		case *syntax.Lambda:
			s.returning(n.Body)
		}
	})
}

// definitionOf gives nil for what is not a function written in Python.
func (s *scope) definitionOf(fn *value) *definition {
	switch {
	case fn.kind == functionKind:
		return fn.definition
	case fn.isConstantOf(eval.KindFunction):
		return s.constantDefinition(fn.constant.Function())
	case fn.kind == constantKind && effects.IsCache(fn.constant):
		return s.cachedDefinition(fn.constant)
	}
	return nil
}

// constantDefinition gives that of a function that the evaluator has made.
func (s *scope) constantDefinition(f *eval.Function) *definition {
	var parameters []params.Parameter
	var defaults []*value
	for _, p := range f.Parameters() {
		var fallback *value
		if !p.Default.IsAbsent() {
			fallback = s.liftLasting(p.Default)
		}
		defaults = append(defaults, fallback)
		parameter := params.Parameter{Name: p.Name, Kind: params.Kind(p.Kind), Optional: fallback != nil}
		parameters = append(parameters, parameter)
	}
	return &definition{syntax: f.Scope(), signature: params.New(parameters...), defaults: defaults, function: f}
}

// cachedDefinition looks through a cache, which changes no result as long as nothing changes what it keeps.
func (s *scope) cachedDefinition(cache eval.Value) *definition {
	if !s.guesses.effects.IsTransparent(cache) {
		s.refuse("a cache holds what its function would not give now")
	}
	wrapped := s.fold(func(t *eval.Thread) eval.Value { return t.GetAttr(cache, "__wrapped__") })
	d := s.definitionOf(wrapped)
	if d == nil {
		return nil
	}
	if d.syntax.Yields {
		s.refuse("a generator is cached")
	}
	d.cached = true
	return d
}

// define makes the value of a def or a lambda within a function.
func (s *scope) define(node syntax.Node, args *syntax.Arguments) *value {
	if args.KwOnlyArgs != nil || args.KwArg != nil {
		s.refuse("an inner function has keyword-only parameters")
	}
	all := args.All()
	defaults := make([]*value, len(all))
	required := len(args.PosOnlyArgs) + len(args.Args) - len(args.Defaults)
	for i, fallback := range args.Defaults {
		defaults[required+i] = s.materialize(s.expr(fallback))
	}
	parameters := make([]params.Parameter, len(all))
	for i, arg := range all {
		parameters[i] = params.Parameter{Name: arg.Arg, Kind: params.Positional, Optional: defaults[i] != nil}
		switch {
		case i < len(args.PosOnlyArgs):
			parameters[i].Kind = params.PositionalOnly
		case arg == args.VarArg:
			parameters[i].Kind = params.VarPositional
		}
	}
	return &value{kind: functionKind, definition: &definition{
		syntax:    s.file.Scope(node),
		signature: params.New(parameters...),
		defaults:  defaults,
		outer:     s.locals,
		function:  s.function,
	}}
}
