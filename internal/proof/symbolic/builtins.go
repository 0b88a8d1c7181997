package symbolic

import (
	"slices"
	"sync"

	"github.com/grundy-dev/grundy/internal/maths/automaton"
	"github.com/grundy-dev/grundy/internal/proof/arith"
	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/python/syntax"
	"github.com/grundy-dev/grundy/internal/rules/input"
)

// These functions may be called on values that depend on the position. None changes its arguments.
// To follow another, name it here and give it a case in builtinOfOne or builtinOfSeveral.
var (
	followedBuiltins = []string{
		"abs", "all", "any", "bool", "divmod", "enumerate", "frozenset", "int", "len", "list", "map", "max", "min",
		"print", "range", "repr", "reversed", "set", "sorted", "str", "sum", "tuple", "zip",
	}
	// Those of libraries and of formulas, by their names in input.Helpers.
	followedHelpers = []string{
		"chain", "combinations", "is_fibonacci", "isqrt", "pairwise", "permutations", "product", "reduce", "xor",
	}
)

// takeSets are the functions whose result does not depend on the order in which a set gives its members.
var takeSets = []string{"all", "any", "frozenset", "len", "max", "min", "set", "sorted", "sum", "xor"}

// takeNumbers are the functions that give a number, and raise an error if an argument is None.
var takeNumbers = []string{"abs", "max", "min"}

// collecting are the functions that make a container of the items of their argument.
var collecting = []string{"frozenset", "list", "set", "sorted", "tuple"}

// mayReturnArgument are the functions whose result may be one of their arguments, or an item of one.
var mayReturnArgument = []string{"max", "min", "reduce", "sum"}

// builtinNames gives the name of each function that is followed. It goes by the function, whatever the rules call it.
var builtinNames = sync.OnceValue(func() map[eval.Value]string {
	names := map[eval.Value]string{}
	for _, name := range followedBuiltins {
		fn, _ := eval.LookupBuiltin(name)
		names[fn] = name
	}
	helpers := input.Helpers()
	for _, name := range followedHelpers {
		names[helpers[name]] = name
	}
	return names
})

// isFormulaHelper reports whether a function is one of Grundy's own that formulas may call, such as mex.
func isFormulaHelper(fn eval.Value) bool {
	return fn.Kind() == eval.KindBuiltin && input.Helpers()[fn.Builtin().Name] == fn
}

// callBuiltin calls a function or a class that is not written in Python.
func (m *machine) callBuiltin(fn eval.Value, args []value, named map[string]value) value {
	name := builtinNames()[fn]
	if name == "print" {
		return m.print(named)
	}
	if name == "set" && len(args) == 0 && len(named) == 0 {
		return m.newSequence(eval.SetType) // the evaluator's set could not be added to
	}
	if len(args) > 0 && isSet(args[0]) && !slices.Contains(takeSets, name) {
		args = withFirst(args, m.distinct(args[0]))
	}
	if slices.Contains(takeNumbers, name) && slices.ContainsFunc(args, isNone) {
		return m.term(eval.None) // a fault on this path alone, where the evaluator's error would be a refusal
	}
	if result, ok := m.callOnKnown(name, fn, args, named); ok {
		return result
	}
	if len(args) > 0 && is[either](args[0]) {
		return m.mapSides(args[0], func(side value) value { return m.callBuiltin(fn, withFirst(args, side), named) })
	}
	result := m.callOnUnknown(name, fn, args, named)
	if result == nil {
		m.refuse("this call, on a value that depends on the position")
	}
	return result
}

// withFirst gives a copy of some arguments in which the first is replaced.
func withFirst(args []value, first value) []value {
	return append([]value{first}, args[1:]...)
}

// callOnKnown leaves a call to the evaluator. It reports false if an argument depends on the position, or if the
// evaluator might give another result than in play.
func (m *machine) callOnKnown(name string, fn eval.Value, args []value, named map[string]value) (value, bool) {
	all, keywords := withKeywords(args, named)
	known, areKnown := m.lowerAll(all...)
	if !areKnown || mayShowOrderOfSet(name, args, named) {
		return nil, false
	}
	// The evaluator gets a copy of a list or a set. A function of which nothing is known might keep it, or return it.
	isMutable := func(v eval.Value) bool { return v.Kind() == eval.KindList || v.Kind() == eval.KindSet }
	if name == "" && slices.ContainsFunc(known, isMutable) {
		return nil, false
	}
	m.refuseImpureCall(name, fn, known, keywords)
	result := m.liftResult(m.thread.CallNamed(fn, known, keywords))
	if slices.Contains(mayReturnArgument, name) {
		freeze(result)
		for _, arg := range all {
			freeze(arg)
		}
	}
	return result, true
}

// mayShowOrderOfSet reports whether what a call gives may depend on the order of a set. The evaluator gets a set that
// is made anew from its members, and that may have another order than the one which Python has made.
func mayShowOrderOfSet(name string, args []value, named map[string]value) bool {
	_, mayHaveTies := named["key"]
	mayJoinTuples := name == "sum" && len(args) > 1
	if slices.Contains(takeSets, name) && !mayHaveTies && !mayJoinTuples {
		return false
	}
	return slices.ContainsFunc(args, func(arg value) bool { return holdsPart(arg, isSet) })
}

// callOnUnknown follows a call whose arguments depend on the position. It gives nil for one that it cannot follow,
// as do the three functions below.
func (m *machine) callOnUnknown(name string, fn eval.Value, args []value, named map[string]value) value {
	if len(args) == 0 {
		return nil
	}
	if len(named) > 0 {
		return m.builtinWithKeyword(name, args, named)
	}
	if len(args) == 1 {
		if result := m.builtinOfOne(name, args[0]); result != nil {
			return result
		}
	}
	return m.builtinOfSeveral(name, fn, args)
}

// builtinWithKeyword follows min and max with a default, and sorted with reverse.
func (m *machine) builtinWithKeyword(name string, args []value, named map[string]value) value {
	if len(named) > 1 {
		return nil
	}
	if otherwise, found := named["default"]; found && (name == "min" || name == "max") && len(args) == 1 {
		return m.extreme(name, args, otherwise)
	}
	if reverse, found := named["reverse"]; found && name == "sorted" && len(args) == 1 {
		sorted := m.sorted(args[0])
		if m.constant(reverse, "an order") == 0 {
			return sorted
		}
		if m.hasBlocks(sorted) { // its items are listed in no order
			sorted.order = descending
			return sorted
		}
		return m.backwards(sorted)
	}
	return nil
}

// builtinOfOne follows the calls that have one argument only.
func (m *machine) builtinOfOne(name string, v value) value {
	if slices.Contains(collecting, name) {
		v = m.asMadeList(v)
	}
	switch name {
	case "abs":
		return m.once(name, m.term(v), func() arith.Term { return arith.Abs(m.term(v)) })
	case "int":
		return m.term(v)
	case "bool":
		return m.truth(v)
	case "str", "repr":
		return text{}
	case "any":
		return m.someItem(v, m.truth)
	case "all":
		return arith.Not(m.someItem(v, func(item value) *arith.Cond { return arith.Not(m.truth(item)) }))
	case "list":
		return keepingOrder(m.collect(eval.ListType, m.distinct(v)), v)
	case "tuple":
		return keepingOrder(m.collect(eval.TupleType, m.distinct(v)), v)
	case "set", "frozenset":
		return m.setOf(v, name == "frozenset")
	case "sorted":
		return m.sorted(v)
	case "reversed":
		return m.reversed(v)
	case "len":
		return m.length(v)
	case "sum":
		return m.total(m.distinct(v), m.term)
	case "xor":
		return m.xor(m.distinct(v))
	case "isqrt":
		return squareRoot(v)
	case "is_fibonacci":
		return isFibonacci(m.term(v))
	}
	return nil
}

// builtinOfSeveral follows the calls that may have more than one argument.
func (m *machine) builtinOfSeveral(name string, fn eval.Value, args []value) value {
	count := len(args)
	switch {
	case name == "min" || name == "max":
		return m.extreme(name, args, nil)
	case name == "range" && count <= 3:
		return m.newRange(args)
	case name == "divmod" && count == 2:
		quotient := m.binary(syntax.FloorDiv, args[0], args[1])
		remainder := m.binary(syntax.Mod, args[0], args[1])
		return m.newTuple(quotient, remainder)
	case name == "xor":
		return m.xor(m.newTuple(args...))
	case name == "reduce" && (count == 2 || count == 3) && m.hasBlocks(args[1]):
		return m.reduceBlocks(args[0], args[1], args[2:])
	case name == "reduce" && (count == 2 || count == 3):
		return m.reduce(args[0], args[1], args[2:])
	case name == "enumerate" && count == 1:
		return m.enumerate(args[0], arith.Number(0))
	case name == "enumerate" && count == 2:
		return m.enumerate(args[0], args[1])
	case name == "map" && count == 2:
		return m.mapItems(args[0], args[1])
	case name == "chain":
		return asGenerator(m.collect(eval.ListType, args...))
	case name == "product":
		return m.product(args)
	case name == "zip":
		return m.regroup(fn, args, nil)
	case (name == "combinations" || name == "permutations") && count == 2 && m.hasBlocks(m.asIndices(args[0])):
		return m.chooseAmongBlocks(fn, m.asIndices(args[0]).(*sequence), args[1])
	case name == "pairwise" || name == "combinations" || name == "permutations":
		return m.regroup(fn, args[:1], args[1:])
	}
	return nil
}

// newRange gives range(args), or nil for a step of 0.
func (m *machine) newRange(args []value) value {
	if len(args) == 1 {
		if is[heapCount](args[0]) {
			return heapRange{}
		}
		return rangeValue{start: arith.Number(0), stop: m.term(args[0]), step: 1}
	}
	step := int64(1)
	if len(args) == 3 {
		if m.reading != nil && !m.isKnown(args[2]) {
			return m.newStrides(m.term(args[0]), m.term(args[1]), m.term(args[2]))
		}
		step = m.constant(args[2], "a step")
	}
	if step == 0 {
		return nil
	}
	return rangeValue{start: m.term(args[0]), stop: m.term(args[1]), step: step}
}

// squareRoot gives isqrt(k * t * t), for those k whose root arith knows, and nil for anything else.
func squareRoot(v value) value {
	s, isSquare := v.(square)
	if !isSquare {
		return nil
	}
	root, ok := arith.Root(s.factor, s.of)
	if !ok {
		return nil
	}
	return root
}

// isFibonacci says that a number, written in Fibonacci digits, has at most a single 1.
func isFibonacci(t arith.Term) *arith.Cond {
	const tooManyOnes = 2 // the automaton counts this far, and stays there
	return arith.Tally(automaton.Fibonacci, t, false, tooManyOnes, 1, func(ones int) bool { return ones < tooManyOnes })
}
