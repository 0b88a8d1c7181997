package study

import (
	"math/big"
	"slices"
	"strings"

	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/formula"
	"github.com/grundy-dev/grundy/internal/proof/symbolic"
	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/rules/input"
	"github.com/grundy-dev/grundy/internal/rules/shape"
	"github.com/grundy-dev/grundy/internal/session"
)

const (
	// mostUnknowns is the most ints that one parameter may have in a proof.
	mostUnknowns = 8
	// mostLowBits bounds the size of a range's lower end in a proof.
	mostLowBits = 49
)

// proofScope gives the positions that a proof is about: it reads the ranges as lower ends, with no upper ones.
// The example is any position of the ranges.
func (st *Study) proofScope(example *session.Row) (symbolic.Scope, error) {
	scope := symbolic.Scope{Where: st.Domain.Ranges().Where, At: st.Domain.At()}
	if st.isListed() || st.Domain.Sweeps > 0 {
		return scope, diag.Inputf("a proof takes neither %v nor a setting that runs through a range",
			diag.Option("over"))
	}
	values := st.values(example)
	for i, parameter := range st.Domain.Entry().Parameters {
		in, err := proofInput(st.axesOf(parameter), values[i])
		if err != nil {
			return scope, err
		}
		scope.Inputs = append(scope.Inputs, in)
	}
	return scope, nil
}

// withShortestLists narrows a scope to the lists that are no shorter than those of the ranges.
func (st *Study) withShortestLists(scope symbolic.Scope) symbolic.Scope {
	scope.Inputs = slices.Clone(scope.Inputs)
	for i, parameter := range st.Domain.Entry().Parameters {
		if scope.Inputs[i].AnyLength {
			scope.Inputs[i].Shortest = st.axesOf(parameter)[0].Lengths.Low.Int64()
		}
	}
	return scope
}

// axesOf gives those that fill a parameter: one of its name, or one for each item, named a[0], a[1] and so on.
func (st *Study) axesOf(parameter eval.Parameter) (axes []input.Axis) {
	for _, axis := range st.Domain.Axes {
		if axis.Name == parameter.Name || strings.HasPrefix(axis.Name, parameter.Name+"[") {
			axes = append(axes, axis)
		}
	}
	return axes
}

// proofInput describes the values of one parameter, from its axes and an example.
func proofInput(axes []input.Axis, example eval.Value) (symbolic.Input, error) {
	varies := slices.ContainsFunc(axes, func(axis input.Axis) bool { return axis.Fixed.IsAbsent() })
	if !varies {
		return symbolic.Input{Literal: shape.Text(example)}, nil
	}
	in := symbolic.Input{List: isSequence(example)}
	for _, axis := range axes {
		addBounds(&in, axis)
	}

	// An axis that a proof cannot take has added no bound, so the count of the bounds shows whether all were taken.
	items, sort, ok := cellOf(example)
	boundsNeeded := len(items)
	if in.AnyLength {
		boundsNeeded = 1
	}
	if ok && sort == formula.Text {
		return in, diag.Inputf("a proof cannot follow %s, which is a string", axes[0].Name)
	}
	if !ok || len(in.Ints) != boundsNeeded || len(in.Ints) > mostUnknowns {
		return in, diag.Inputf("a proof takes a position of at most %d ints, or a list of heaps", mostUnknowns)
	}
	return in, nil
}

// addBounds adds a bound for each int of an axis. A list of any length has one, which holds for all its items.
func addBounds(in *symbolic.Input, axis input.Axis) {
	if axis.Fixed.Kind() == eval.KindInt {
		in.Ints = append(in.Ints, symbolic.Bound{Low: axis.Fixed.Int(), Fixed: true})
		return
	}
	if axis.Items == nil || axis.Items.Low.BitLen() > mostLowBits {
		return
	}
	in.AnyLength = hasAnyLength(axis)
	for range intCount(axis) {
		in.Ints = append(in.Ints, symbolic.Bound{Low: axis.Items.Low.Int64(), Fixed: hasFixedItems(axis)})
	}
}

// hasAnyLength reports whether an axis has several lengths, which a proof reads as all lengths.
func hasAnyLength(axis input.Axis) bool { return countOf(axis.Lengths) > 1 }

// hasFixedItems reports whether a proof reads the ints of an axis as constants, and not as unknowns.
func hasFixedItems(axis input.Axis) bool { return axis.Items.Count == 1 && !hasAnyLength(axis) }

// intCount gives the number of ints that a proof sees in an axis of ints or of lists.
func intCount(axis input.Axis) int64 {
	if axis.IsInts() || hasAnyLength(axis) {
		return 1
	}
	return axis.Lengths.Low.Int64()
}

// pointOf gives the point at which the unknowns of the proof's scope have some values.
func (st *Study) pointOf(unknowns []*big.Int) (at point) {
	nextInt := func(axis input.Axis) eval.Value {
		if hasFixedItems(axis) {
			return axis.Items.At(0)
		}
		v := eval.BigInt(unknowns[0])
		unknowns = unknowns[1:]
		return v
	}
	for _, axis := range st.Domain.Axes {
		switch {
		case axis.IsInts():
			at = append(at, nextInt(axis))
		case axis.Lengths == nil:
			at = append(at, axis.Fixed)
		default:
			var items []eval.Value
			for range intCount(axis) {
				items = append(items, nextInt(axis))
			}
			at = append(at, eval.Tuple(items...))
		}
	}
	return at
}
