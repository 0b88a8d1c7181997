package lower

import (
	"slices"

	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/python/stdlib"
)

// newPartial is functools.partial.
func (s *scope) newPartial(args arguments) *value {
	isStarred := func(arg argument) bool { return arg.isStarred }
	if len(args.positional) == 0 || slices.ContainsFunc(args.positional, isStarred) {
		s.refuse("partial is given these arguments")
	}
	args = s.materializedArguments(args)
	var held []*value
	for _, arg := range args.positional {
		held = append(held, arg.value)
	}
	isCallable := held[0].kind == functionKind || held[0].kind == boundKind ||
		held[0].kind == constantKind && eval.Callable(held[0].constant)
	if !isCallable {
		s.refuse("partial is given %s", describe(held[0]))
	}
	count := len(held)
	call := func(s *scope, held []*value, more arguments) *value {
		given := positional(held[1:count]...)
		given.names, given.keywords = args.names, held[count:]
		return s.call(held[0], s.merged(given, more))
	}
	return boundFunction(call, append(held, args.keywords...)...)
}

// constantPartial takes apart one that the top level made.
func (l *lowering) constantPartial(v eval.Value) (fn *value, given arguments, isPartial bool) {
	function, args, keywords := stdlib.PartialParts(v)
	if function.IsAbsent() {
		return nil, given, false
	}
	for _, arg := range args {
		given.positional = append(given.positional, argument{value: l.liftLasting(arg)})
	}
	if !keywords.IsAbsent() {
		for name, keyword := range keywords.Dict().All() {
			given.names = append(given.names, name.Str())
			given.keywords = append(given.keywords, l.liftLasting(keyword))
		}
	}
	return lift(function), given, true
}

// merged gives the arguments that a partial passes on. A later keyword takes the place of an earlier one.
func (s *scope) merged(given, more arguments) arguments {
	all := arguments{positional: slices.Concat(given.positional, more.positional)}
	for i, name := range given.names {
		if !slices.Contains(more.names, name) {
			s.addKeyword(&all, name, given.keywords[i])
		}
	}
	for i, name := range more.names {
		s.addKeyword(&all, name, more.keywords[i])
	}
	return all
}
