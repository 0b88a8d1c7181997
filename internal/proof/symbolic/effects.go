package symbolic

import (
	"slices"

	"github.com/grundy-dev/grundy/internal/python/effects"
	"github.com/grundy-dev/grundy/internal/python/eval"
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
	// Those in the table change nothing, and neither do the helpers of formulas, which no library offers.
	isPure := name != "" || isFormulaHelper(fn)
	if isPure && !slices.ContainsFunc(args, eval.Callable) {
		return
	}
	args = slices.Clone(args)
	for i, arg := range args {
		// The machine made this iterator, for this call alone. Its items may still be lists, as this one's is.
		if effects.IsIterator(arg) {
			args[i] = eval.Tuple(eval.List())
		}
	}
	m.refuseChange(m.effects.OfCall(fn, args, keywords))
}

// lookUpForEffects is an effects.Lookup of the present frame's names.
func (m *machine) lookUpForEffects(name string) (eval.Value, bool) {
	for f := m.frame; ; f = f.outer {
		if layers := f.variables[name]; layers != nil {
			return eval.Value{}, !slices.ContainsFunc(layers, func(l layer) bool { return mayHoldFunction(l.value) })
		}
		if f.outer == nil {
			return f.lookup(name)
		}
	}
}

func mayHoldFunction(v value) bool {
	switch v := v.(type) {
	case *sequence:
		return slices.ContainsFunc(v.items, func(item layer) bool { return mayHoldFunction(item.value) })
	case others, span, text:
		return false
	case eval.Value:
		return v.Kind() > eval.KindStr
	}
	return !isNumber(v)
}
