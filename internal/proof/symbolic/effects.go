package symbolic

import (
	"slices"

	"github.com/grundy-dev/grundy/internal/python/effects"
	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/python/syntax"
)

// The machine runs all the code that it meets, with two exceptions: it hands a builtin on known values to the
// evaluator, and it leaves out an assert about a list of any length. Each must first be shown to change nothing.

func (m *machine) refuseChange(change *effects.Change) {
	if change != nil {
		m.refuse("code that %s", change.What)
	}
}

// refuseImpureCall refuses a builtin that may change one of its arguments, or call a function that changes something.
// The name is that in builtinNames, or "".
func (m *machine) refuseImpureCall(name string, fn eval.Value, args []eval.Value, keywords []string) {
	// Those in builtinNames change nothing, and neither do the helpers of formulas, which no library offers.
	isPure := name != "" || isFormulaHelper(fn)
	if isPure && !slices.ContainsFunc(args, eval.Callable) {
		return
	}
	args = slices.Clone(args)
	for i, arg := range args {
		// An iterator was made by lower, for this call alone, so to use it up is no change.
		// But its items may be lists, which must not change. A tuple of a list stands in for it.
		if effects.IsIterator(arg) {
			args[i] = eval.Tuple(eval.List())
		}
	}
	m.refuseChange(m.effects.OfCall(fn, args, keywords))
}

// refuseImpureExpression refuses an expression of the present frame that may change something.
func (m *machine) refuseImpureExpression(node syntax.Expr) {
	m.refuseChange(m.effects.OfExpression(m.frame.file, m.frame.scope, node, m.lookUpForEffects))
}

// lookUpForEffects is an effects.Lookup of the present frame's names. Of a variable it tells only that it is mere data.
func (m *machine) lookUpForEffects(name string) (eval.Value, bool) {
	for f := m.frame; ; f = f.outer {
		if layers := f.variables[name]; layers != nil {
			isData := !slices.ContainsFunc(layers, func(l layer) bool { return mayHoldFunction(l.value) })
			return eval.Value{}, isData
		}
		if f.outer == nil {
			return f.lookUp(name)
		}
	}
}

func mayHoldFunction(v value) bool {
	switch v := v.(type) {
	case *sequence:
		return v.hasItem(mayHoldFunction)
	case otherHeaps, rangeValue, text:
		return false
	case eval.Value:
		return !isScalar(v)
	}
	return !isNumber(v)
}
