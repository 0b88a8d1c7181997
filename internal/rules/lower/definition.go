package lower

import (
	"slices"
	"strings"

	"github.com/grundy-dev/grundy/internal/python/effects"
	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/python/params"
	"github.com/grundy-dev/grundy/internal/python/syntax"
)

// definition is a Python function as the lowering sees it.
type definition struct {
	syntax    *syntax.Scope
	signature params.Signature
	defaults  []*value       // of each parameter, or nil
	outer     *locals        // around an inner function
	function  *eval.Function // the function itself, or the one that an inner function is in
	cached    bool           // it is called through functools.cache or lru_cache
	cache     *localCache    // that cache, for an inner function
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
	if f.IsOfLibrary() {
		s.refuse("a function or a class of the module %s is used", strings.Trim(f.File().Name, "<>"))
	}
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
	all := args.All()
	defaults := make([]*value, len(all))
	positional := len(args.PosOnlyArgs) + len(args.Args)
	for i, fallback := range args.Defaults {
		defaults[positional-len(args.Defaults)+i] = s.materialize(s.expr(fallback))
	}
	for i, fallback := range args.KwDefaults {
		if fallback != nil {
			defaults[slices.Index(all, args.KwOnlyArgs[i])] = s.materialize(s.expr(fallback))
		}
	}
	parameters := make([]params.Parameter, len(all))
	for i, arg := range all {
		parameters[i] = params.Parameter{Name: arg.Arg, Kind: params.KeywordOnly, Optional: defaults[i] != nil}
		switch {
		case i < len(args.PosOnlyArgs):
			parameters[i].Kind = params.PositionalOnly
		case i < positional:
			parameters[i].Kind = params.Positional
		case arg == args.VarArg:
			parameters[i].Kind = params.VarPositional
		case arg == args.KwArg:
			parameters[i].Kind = params.VarKeyword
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

// defStatement lowers a def within a function. Its decorators are worked out from the first, and applied from the last.
func (s *scope) defStatement(n *syntax.FunctionDef) {
	if n.IsAsync {
		s.refuse("an inner function is async")
	}
	decorators := make([]func(fn *value) *value, len(n.DecoratorList))
	for i, node := range n.DecoratorList {
		decorators[i] = s.at(node).decorator(node)
	}
	fn := s.define(n, n.Args)
	for _, decorate := range slices.Backward(decorators) {
		fn = decorate(fn)
	}
	s.bind(n.Name, fn)
}

// decorator lowers the expression after an @, and gives what applies it.
func (s *scope) decorator(node syntax.Expr) func(fn *value) *value {
	call, isCall := node.(*syntax.Call)
	if isCall && isDottedName(call.Func) {
		switch s.libraryName(s.expr(call.Func)) {
		case "functools.wraps": // it changes only the attributes of a function, which cannot be read here
			s.arguments(call, false)
			return unchanged
		case "functools.lru_cache":
			if _, known := s.arguments(call, false).constants(); known {
				s.expr(call) // which gives up if Python raises
				return s.cachedFunction
			}
		}
	}
	decorator := s.expr(node)
	switch s.libraryName(decorator) {
	case "functools.cache", "functools.lru_cache":
		return s.cachedFunction
	}
	return func(fn *value) *value { return s.apply(decorator, fn) }
}

// isDottedName reports whether an expression is a name, or an attribute of one.
func isDottedName(node syntax.Expr) bool {
	if attribute, isAttribute := node.(*syntax.Attribute); isAttribute {
		node = attribute.Value
	}
	_, isName := node.(*syntax.Name)
	return isName
}

// libraryName gives the module and the name of a value that Python offers, with a dot between them, or else "".
func (l *lowering) libraryName(v *value) string {
	if !v.isConstantOf(eval.KindBuiltin) && !v.isConstantOf(eval.KindType) {
		return ""
	}
	library, name, found := l.Module.Offered(v.constant)
	if !found {
		return ""
	}
	return library + "." + name
}
