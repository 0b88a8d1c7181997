package study

import (
	"slices"

	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/rules/input"
)

// shrink looks for a smaller point at which the formula contradicts itself too, so that it can be solved and shown.
func (a *audit) shrink(at point) point {
	a.movesLeft = auditMoves
	for !a.isSpent() {
		a.test(at)
		candidates := slices.Concat(smallerPoints(at), a.reached)
		i := slices.IndexFunc(candidates, func(p point) bool {
			isSmaller := sizeOf(p).compare(sizeOf(at)) < 0
			return isSmaller && a.isAboveLowerEnds(p) && contradict(a.test(p))
		})
		if i < 0 {
			break
		}
		at = candidates[i]
	}
	return at
}

// isAboveLowerEnds reports whether the ranges would hold a point if they had no upper ends.
func (a *audit) isAboveLowerEnds(p point) bool {
	for i, axis := range a.Domain.Axes {
		if axis.Kind != "" && axis.Kind != input.Grid && axis.Kind != input.Pairs {
			return false // a move or an edit seldom leaves a value of that kind
		}
		if !axis.Fixed.IsAbsent() && keyOf(point{axis.Fixed}) != keyOf(p[i:i+1]) {
			return false
		}
	}
	return a.box().endless().contains(p) && a.box().spells(p)
}

// smallerPoints gives the points that are one edit smaller: an item or two left out, or a number halved or lowered.
func smallerPoints(p point) (points []point) {
	for i, v := range p {
		for _, smaller := range smallerValues(v) {
			edited := slices.Clone(p)
			edited[i] = smaller
			points = append(points, edited)
		}
	}
	return points
}

func smallerValues(v eval.Value) (values []eval.Value) {
	switch {
	case v.Kind() == eval.KindInt:
		n := v.Int()
		return input.Ints([]int64{n / 2, n - n/8, n - 2, n - 1}, eval.Tuple).Items()
	case v.Kind() == eval.KindStr:
		for _, letters := range withItemsLeftOut([]rune(v.Str())) {
			values = append(values, eval.Str(string(letters)))
		}
	case isSequence(v) && !slices.ContainsFunc(v.Items(), isSequence):
		for _, items := range slices.Concat(withItemsLeftOut(v.Items()), smallerPoints(v.Items())) {
			values = append(values, eval.Tuple(items...))
		}
	}
	return values
}

// withItemsLeftOut leaves out each two neighbours in turn, which keeps the parity of the length, and then each one.
func withItemsLeftOut[T any](items []T) (shorter [][]T) {
	for _, count := range []int{2, 1} {
		for i := 0; i+count <= len(items); i++ {
			shorter = append(shorter, slices.Concat(items[:i], items[i+count:]))
		}
	}
	return shorter
}
