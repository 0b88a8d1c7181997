package lower

import (
	"slices"

	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/python/params"
	"github.com/grundy-dev/grundy/internal/rules/ir"
)

// arguments are those of a call.
type arguments struct {
	positional []argument
	names      []string // of the keywords
	keywords   []*value
}

// argument is a positional argument.
type argument struct {
	value     *value
	isStarred bool
}

// positional gives the arguments of f(a, b).
func positional(values ...*value) (args arguments) {
	for _, v := range values {
		args.positional = append(args.positional, argument{value: v})
	}
	return args
}

// starred gives the arguments of f(*sequence).
func starred(sequence *value) arguments {
	return arguments{positional: []argument{{value: sequence, isStarred: true}}}
}

// constants gives the positional arguments and then the keywords, if all are known and none is starred.
func (args arguments) constants() ([]eval.Value, bool) {
	var values []*value
	for _, arg := range args.positional {
		if arg.isStarred {
			return nil, false
		}
		values = append(values, arg.value)
	}
	return asConstants(append(values, args.keywords...)...)
}

// match puts the first positional arguments and the keywords with their parameters, and reports whether they fit.
// It gives nil for an omitted parameter, and for *args.
func match(signature *params.Signature, first []*value, args arguments) (matched []*value, fits bool) {
	matched = make([]*value, len(signature.Parameters))
	_, mismatch := params.Bind(signature, matched, slices.Concat(first, args.keywords), args.names)
	return matched, mismatch == nil
}

// anyCount asks spread for all the arguments whose number is known.
const anyCount = 64

// spread gives the first positional arguments one by one, up to a count of them, and the rest as a sequence, or nil.
// It stops early at a starred argument of unknown length. But if that is the last, it is taken to reach the count, and
// the code gives up where it does not.
func (s *scope) spread(args arguments, count int) (first []*value, rest *value) {
	parts := s.asSequences(args.positional)
	for len(parts) > 0 && len(first) < count {
		part := s.indexable(parts[0])
		length := s.length(part)
		taken := int64(count - len(first))
		if length.fixed() {
			taken = min(taken, length.low)
		} else if len(parts) > 1 || count == anyCount {
			break
		}
		s.giveUpIf(relate(ir.Less, length, integer(taken)))
		for i := range taken {
			first = append(first, s.rawItem(part, integer(i)))
		}
		if length.is(taken) {
			parts = parts[1:]
		} else {
			parts[0] = s.getSlice(part, integer(taken), none, none)
		}
	}
	switch len(parts) {
	case 0:
		return first, nil
	case 1:
		return first, parts[0]
	}
	return first, s.rope(tupleFlavour, parts...)
}

// asSequences gives each argument as a Python tuple of the values that it passes.
func (s *scope) asSequences(args []argument) []*value {
	parts := make([]*value, len(args))
	for i, arg := range args {
		if !arg.isStarred {
			parts[i] = tuple(arg.value)
			continue
		}
		parts[i] = s.open(s.notNone(arg.value))
		if parts[i].flavour != tupleFlavour || parts[i].hasClass() {
			parts[i] = s.step(i).collect(tupleFlavour, parts[i])
		}
	}
	return parts
}
