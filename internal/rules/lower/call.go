package lower

import (
	"slices"

	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/python/syntax"
	"github.com/grundy-dev/grundy/internal/rules/grundymod"
)

// A call of a Python function is inlined, unless the function is a routine (see routine.go).

// callExpr lowers a call as it is written.
func (s *scope) callExpr(n *syntax.Call) *value {
	method, isMethod := n.Func.(*syntax.Attribute)
	if !isMethod {
		return s.callWith(s.expr(n.Func), n)
	}
	if inherited := s.superAttribute(method); inherited != nil {
		return s.callWith(inherited, n)
	}
	receiver := s.notNone(s.expr(method.Value))
	if isLogCall(receiver, method.Attr, n) {
		return s.logCall(n)
	}
	if regrouped := s.regroupedBytes(receiver, method.Attr, n); regrouped != nil {
		return regrouped
	}
	if isModuleOrType(receiver) || receiver.hasClass() {
		return s.callWith(s.at(method).attribute(receiver, method.Attr), n)
	}
	args := s.arguments(n, false)
	if method.Attr == "cache_clear" && s.isTransparentCache(receiver) {
		s.matchFields(nil, args)
		return none
	}
	s.foreseeMethod(receiver, method.Attr, args)
	return s.callMethod(receiver, method.Attr, args)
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
		v := lower(node, isLabel)
		// Python takes the items of a starred argument before it works out what follows, unless that is only keywords.
		isTakenAtOnce := isStarred && len(n.Args) > 1
		if isTakenAtOnce && v.flavour != tupleFlavour {
			v = s.at(star).collect(tupleFlavour, v)
		}
		args.positional = append(args.positional, argument{v, isStarred})
	}
	for _, keyword := range n.Keywords {
		if keyword.Arg == "" {
			s.addKeywords(&args, keyword.Value)
			continue
		}
		s.addKeyword(&args, keyword.Arg, lower(keyword.Value, keyword.Arg == "label"))
	}
	return args
}

// apply calls a function with positional arguments, for a builtin.
func (s *scope) apply(fn *value, args ...*value) *value {
	return s.withoutHandlers().call(fn, positional(args...))
}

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
	switch {
	case s.isRoutine(d) && d.syntax.Yields:
		then(s.collectedGenerator(d, inner))
	case s.isRoutine(d), s.guesses.shared[d.syntax] && s.canShare(d, inner):
		then(s.callUnlessBaseCase(d, inner))
	case d.syntax.Yields:
		then(s.generator(func(yield func(*value)) {
			inner.onYield = yield
			inner.functionBody(func(*value) {})
		}))
	default:
		inner.inlineCounted(func(result *value) {
			if d.cached {
				s.checkCachedResult(result)
			}
			then(result)
		})
	}
}

// begin opens the scope of a call, with its parameters bound. It gives up where Python would raise a TypeError.
func (s *scope) begin(d *definition, args arguments) *scope {
	s.checkRecursion(d)
	first, rest := s.spread(args, d.signature.Positional)
	if rest != nil && len(first) < d.signature.Positional {
		s.refuse("the number of arguments is not known")
	}
	inner := s.enter(d.syntax, d.outer, d.function)
	inner.bindParameters(d, first, rest, args)
	keys := slices.Concat(first, []*value{rest}, args.keywords)
	if memo := inner.useHandMemo(d); memo != nil {
		keys = slices.DeleteFunc(keys, func(key *value) bool { return isSameConstant(key, memo) })
	}
	if d.cached {
		s.guesses.cached[inner.path] = true
		s.checkCacheKeys(keys)
		s.checkCachedCall(d, inner)
	}
	return inner
}

// functionBody lowers the function whose scope this is, and then for each value that it may return.
func (s *scope) functionBody(then func(*value)) {
	defer s.nest()()
	defer s.dropPins(s.locals)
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
