package symbolic

import (
	"maps"
	"slices"

	"github.com/grundy-dev/grundy/internal/python/params"
	"github.com/grundy-dev/grundy/internal/python/syntax"
)

func (m *machine) refuseArguments() { m.refuse("a call with these arguments") }

// fixedArguments gives the positional arguments of a call.
func (m *machine) fixedArguments(args *sequence) []value {
	if !m.isFixed(args) {
		m.refuse("a call whose count of arguments depends on the position")
	}
	var values []value
	for _, item := range args.items {
		values = append(values, item.value)
	}
	return values
}

// bind gives the value of each of a function's parameters. It follows no keyword-only parameter, and no **kwargs.
func (m *machine) bind(
	parameters *syntax.Arguments, defaults []value, args *sequence, named map[string]value,
) map[string]value {
	signature := signatureOf(parameters)
	if signature.HasVarPositional() {
		for _, arg := range args.items {
			m.refuseGenerator(arg.value) // write would not see one within the tuple
		}
	}

	// A list of any length has no count of items to match, but def moves(*heaps) can take it whole.
	hasAnyLength := args.hasOtherHeaps() || m.hasBlocks(args)
	if signature.HasVarPositional() && hasAnyLength && len(named) == 0 {
		return m.bindAnyLength(signature, parameters.VarArg.Arg, args)
	}
	values := m.fixedArguments(args)
	if len(parameters.KwOnlyArgs) > 0 || parameters.KwArg != nil {
		m.refuseArguments()
	}
	variables, surplus := m.match(signature, values, named)
	firstOptional := signature.Positional - len(defaults)
	for i, v := range defaults {
		name := signature.Parameters[firstOptional+i].Name
		if _, isGiven := variables[name]; !isGiven {
			variables[name] = v
		}
	}
	if signature.HasVarPositional() {
		variables[parameters.VarArg.Arg] = m.newTuple(surplus...)
	}
	return variables
}

// bindAnyLength is bind for arguments that end with a list of any length, which goes to the parameter rest.
func (m *machine) bindAnyLength(signature params.Signature, rest string, args *sequence) map[string]value {
	variables := map[string]value{}
	for i, parameter := range signature.Parameters[:signature.Positional] {
		item := args.items[i] // there is a block to come
		if !m.isAlwaysThere(args, item) || is[otherHeaps](item.value) {
			m.refuseUseOfHeaps()
		}
		variables[parameter.Name] = item.value
	}
	others := *args
	others.items = args.items[signature.Positional:]
	if signature.Positional > 0 {
		others.order = unsorted
	}
	variables[rest] = &others
	return variables
}

// signatureOf lists a function's positional parameters, and its *args.
func signatureOf(parameters *syntax.Arguments) params.Signature {
	var list []params.Parameter
	for _, p := range parameters.PosOnlyArgs {
		list = append(list, params.Parameter{Name: p.Arg, Kind: params.PositionalOnly})
	}
	for _, p := range parameters.Args {
		list = append(list, params.Parameter{Name: p.Arg, Kind: params.Positional})
	}
	for i := len(list) - len(parameters.Defaults); i < len(list); i++ {
		list[i].Optional = true
	}
	if parameters.VarArg != nil {
		list = append(list, params.Parameter{Name: parameters.VarArg.Arg, Kind: params.VarPositional})
	}
	return params.New(list...)
}

// match gives the argument of each parameter that has one, and those that are left for *args.
// It refuses a call that Python would.
func (m *machine) match(
	signature params.Signature, args []value, named map[string]value,
) (given map[string]value, surplus []value) {
	// A value may be nil, which to params.Bind means an empty slot. So it is given pointers.
	all, keywords := withKeywords(args, named)
	pointers := make([]*value, len(all))
	for i := range all {
		pointers[i] = &all[i]
	}
	slots := make([]*value, len(signature.Parameters))
	left, mismatch := params.Bind(&signature, slots, pointers, keywords)
	if mismatch != nil {
		m.refuseArguments()
	}
	given = map[string]value{}
	for i, slot := range slots {
		if slot != nil {
			given[signature.Parameters[i].Name] = *slot
		}
	}
	for _, arg := range left.Positional {
		surplus = append(surplus, *arg)
	}
	return given, surplus
}

// withKeywords gives a call's arguments as the evaluator takes them: in one list, which ends with those of keywords.
func withKeywords(args []value, named map[string]value) (all []value, keywords []string) {
	keywords = slices.Sorted(maps.Keys(named))
	all = slices.Clone(args)
	for _, keyword := range keywords {
		all = append(all, named[keyword])
	}
	return all, keywords
}
