package effects

import (
	"slices"

	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/python/syntax"
)

// arguments are those of a call.
type arguments struct {
	positional []reach
	keywords   map[string]reach
	spread     reach // those whose places are not known, as after a *
}

// all gives the reach of any one argument.
func (args arguments) all() reach {
	return args.unnamed().or(args.named())
}

func (args arguments) unnamed() reach {
	all := args.spread
	for _, arg := range args.positional {
		all = all.or(arg)
	}
	return all
}

func (args arguments) named() (all reach) {
	for _, arg := range args.keywords {
		all = all.or(arg)
	}
	return all
}

// at gives the reach of the argument in some place.
func (args arguments) at(place int) reach {
	if place < len(args.positional) {
		return args.positional[place]
	}
	return args.spread
}

func (r *reader) arguments(call *syntax.Call) arguments {
	args := arguments{keywords: map[string]reach{}}
	placesKnown := true
	for _, node := range call.Args {
		if _, starred := node.(*syntax.Starred); starred {
			placesKnown = false
		}
		if placesKnown {
			args.positional = append(args.positional, r.expr(node))
		} else {
			args.spread = args.spread.or(r.expr(node))
		}
	}
	for _, keyword := range call.Keywords {
		if keyword.Arg == "" {
			args.spread = args.spread.or(r.itemOf(r.expr(keyword.Value)))
		} else {
			args.keywords[keyword.Arg] = r.expr(keyword.Value)
		}
	}
	return args
}

// callOf reads a call of an expression, and gives the reach of its result.
func (r *reader) callOf(callee syntax.Expr, args arguments) reach {
	if kept, isKept := r.keptValue(callee); isKept {
		if r.builtinOf(kept).name == "super" {
			return r.superOf(args)
		}
		return r.callKept(kept, args)
	}
	method, isMethod := callee.(*syntax.Attribute)
	if !isMethod {
		return r.callEscaped(r.expr(callee), args)
	}
	if owner, isKept := r.keptValue(method.Value); isKept {
		if result, isKnown := r.callOfKept(owner, method.Attr, args); isKnown {
			return result
		}
	}
	return r.callAttribute(r.expr(method.Value), method.Attr, args)
}

// callEscaped reads a call of a value that may be any function which has escaped.
func (r *reading) callEscaped(callee reach, args arguments) reach {
	if callee.unknown != 0 {
		r.report("calls a function whose effects are not known")
	}
	r.widen(&r.passed, args.all())
	return r.returned
}

// callKept reads a call of a function that is known.
func (r *reading) callKept(callee eval.Value, args arguments) reach {
	if callee.Kind() == eval.KindFunction {
		return r.callPython(callee.Function(), args)
	}
	if IsCache(callee) {
		return r.callCache(callee, args)
	}
	if isUserClass(callee) {
		return r.callClass(callee.AsType(), args)
	}
	if function, self, isBound := callee.BoundMethod(); isBound {
		return r.callKept(function, args.withFirst(r.mention(self)))
	}
	if class := callee.Type().User; class != nil {
		return r.callMember(class.Lookup("__call__"), r.mention(callee), args)
	}
	if builtin := r.builtinOf(callee); builtin.name != "" {
		return r.callBuiltin(builtin.library, builtin.name, args)
	}
	if callee.Kind() == eval.KindType { // a named tuple
		return r.anyPartOf(args.all()).inTuple()
	}
	r.report("calls a " + callee.TypeName() + " whose effects are not known")
	return reach{}
}

func (r *reading) callPython(callee *eval.Function, args arguments) reach {
	code := r.definitions[callee]
	if code == nil {
		code = &definition{file: callee.File(), lookup: callee.Lookup, surroundings: callee.Scope().Parent}
		r.definitions[callee] = code
	}
	f := r.reachFunction(code, callee.Scope())
	r.pass(f, args)
	if !r.defaultsRead[callee] {
		r.defaultsRead[callee] = true // a default may be a function that calls this one
		for _, p := range callee.Parameters() {
			r.widenVariable(variable{code, f.scope, p.Name}, r.mention(p.Default))
		}
	}
	return f.result
}

// callCache reads a call through a cache, which keeps the result and hands out the same one again.
func (r *reading) callCache(cache eval.Value, args arguments) reach {
	if args.all().instance == 0 { // the arguments are hashed, so they hold nothing changeable
		hashable := args.all()
		hashable.kept, hashable.changeable = 0, 0
		args = arguments{spread: hashable}
	} else if slices.ContainsFunc(r.classes, hashesWhatMayChange) {
		r.report("gives a cache an object that is hashed by its attributes, and is not frozen")
	}
	return r.cached(r.callKept(attribute(r.module, cache, "__wrapped__"), args))
}

// hashesWhatMayChange reports whether an instance could become another key while a cache holds it.
func hashesWhatMayChange(class *eval.Type) bool {
	hash := class.User.Lookup("__hash__")
	isFrozen := class.User.Dataclass() != nil && class.User.Dataclass().Frozen
	return hash.Owner.User != nil && !class.Unhashable && !isFrozen && !class.IsNamedTuple()
}

// cached gives the reach of a result that is kept, to be handed out again.
func (r *reading) cached(result reach) reach {
	if result.changeable|result.instance != 0 {
		result = result.or(r.stored.atAnyDepth().inTuple())
	}
	if result.iterator != 0 {
		r.report("caches an iterator, which is empty once it has been used")
	}
	result.kept |= result.changeable | result.instance
	return result
}

// pass gives a function's parameters the arguments of a call.
func (r *reading) pass(f *function, args arguments) {
	give := func(parameter *syntax.Arg, value reach) {
		r.widenVariable(variable{f.code, f.scope, parameter.Arg}, value)
	}
	for place, parameter := range slices.Concat(f.args.PosOnlyArgs, f.args.Args) {
		give(parameter, args.at(place).or(args.keywords[parameter.Arg]))
	}
	for _, parameter := range f.args.KwOnlyArgs {
		give(parameter, args.spread.or(args.keywords[parameter.Arg]))
	}
	if f.args.VarArg != nil {
		give(f.args.VarArg, args.unnamed().inTuple())
	}
	if f.args.KwArg != nil {
		give(f.args.KwArg, args.spread.or(args.named()).inContainer())
	}
}
