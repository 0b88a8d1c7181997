package study

import (
	"context"
	"errors"
	"math"
	"slices"
	"sort"
	"strings"

	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/python/syntax"
	"github.com/grundy-dev/grundy/internal/rules/input"
)

// lowestNegative is the lower end of numbers that may be negative.
const lowestNegative = -3

// learnLowerEnds sees where each int and each list's items begin.
func (t trial) learnLowerEnds(ctx context.Context, r *reading) {
	for i, k := range r.kinds {
		hasNumbers := t.axisOf(i, k, span(0, 0), nil).Items != nil
		if hasNumbers && !isVertexCount(t.parameters, i) {
			r.lowest[i] = t.lowerEnd(ctx, r, i)
			r.lowest[i] = t.aboveEndlessMoves(ctx, r, i)
		}
	}
}

// lowerEnd gives one parameter's. If the asserts take 0 and refuse -1, the author has said that 0 belongs, as for an
// index. If they name a negative number and take -1, negative ones do.
func (t trial) lowerEnd(ctx context.Context, r *reading, i int) int64 {
	// A range that starts a little too low wastes a few points, and one that starts too high hides them.
	const leastRaised = 4
	takes := func(n int64) bool { return t.takesNumber(ctx, r, i, n) }
	least, highestLeast := int64(math.MaxInt64), int64(math.MinInt64) // of the examples' least numbers
	for _, p := range r.taken {
		n := slices.Min(numbersOf(p[i]))
		least, highestLeast = min(least, n), max(highestLeast, n)
	}
	takesNegative := least < 0 || takes(-1) || takes(-2)
	isGrid := input.KindOf(t.parameters[i]) == input.Grid
	switch {
	case takesNegative && (assertsNameNegative(t.session.Rules.Syntax()) || least < 0 && highestLeast <= 0):
		return lowestNegative
	case highestLeast <= 0 || (isGrid || !takesNegative) && takes(0) || t.parameters[i].Annotation == "bool":
		return 0
	}
	if least >= leastRaised || isGrid {
		// The numbers that start takes seldom have gaps, but for those of the other parity.
		below := sort.Search(int(least), func(n int) bool { return takes(int64(n)) || takes(int64(n)+1) })
		if !takes(int64(below)) {
			below++
		}
		if below >= leastRaised || isGrid {
			return int64(below)
		}
	}
	return r.lowest[i]
}

// takesNumber reports whether start takes an example that is given some number for a parameter.
func (t trial) takesNumber(ctx context.Context, r *reading, i int, n int64) bool {
	for _, p := range r.taken {
		for _, changed := range withNumberAt(p, i, n) {
			_, err := t.stateAt(ctx, r, changed)
			if err == nil || errors.Is(err, errStuck) { // the other examples would only wait as long
				return err == nil
			}
		}
	}
	return false
}

// aboveEndlessMoves raises a lower end while the moves never end there, as those of "while p <= n: p *= k" do not for
// a k of 0 or 1.
func (t trial) aboveEndlessMoves(ctx context.Context, r *reading, i int) int64 {
	const highestRaised = 2
	isEndless := func(p point) bool {
		state, err := t.stateAt(ctx, r, p)
		if err != nil {
			return errors.Is(err, errStuck)
		}
		limited, cancel := context.WithTimeout(ctx, t.stuckAfter)
		defer cancel()
		count, _ := t.session.Rules.CountMoves(limited, state, mostMovesTried)
		return count >= mostMovesTried || limited.Err() != nil
	}
	low := r.lowest[i]
	finite := slices.IndexFunc(r.taken, func(p point) bool { return !isEndless(p) })
	for ; finite >= 0 && low < highestRaised; low++ {
		lowered := withNumberAt(r.taken[finite], i, low)[0]
		if !isEndless(lowered) || ctx.Err() != nil {
			break
		}
		if !isEndless(lowered) { // the first time, a busy machine was to blame
			break
		}
	}
	return low
}

// withNumberAt gives the points that have a number for some int, or as the first, the last or each item of a list.
func withNumberAt(p point, i int, n int64) (points []point) {
	values := []eval.Value{withNumber(p[i], n, false)}
	if isSequence(p[i]) {
		values = append(values, withNumber(p[i], n, true), mapNumbers(p[i], func(int64) int64 { return n }))
	}
	for _, v := range values {
		points = append(points, withValue(p, i, v))
	}
	return points
}

func withValue(p point, axis int, v eval.Value) point {
	p = slices.Clone(p)
	p[axis] = v
	return p
}

// withNumber puts a number in the place of an int, or of the first or the last number of a list.
func withNumber(v eval.Value, n int64, isLast bool) eval.Value {
	if !isSequence(v) {
		return eval.Int(n)
	}
	items := slices.Clone(v.Items())
	at := 0
	if isLast {
		at = len(items) - 1
	}
	items[at] = withNumber(items[at], n, isLast)
	return eval.Tuple(items...)
}

// takes reports whether start takes an example.
func (t trial) takes(ctx context.Context, r *reading, p point) bool {
	_, err := t.stateAt(ctx, r, p)
	return err == nil
}

// assertsNameNegative reports whether an assert has a negative number that is not an index, as in -100 <= x.
func assertsNameNegative(file *syntax.File) (found bool) {
	for _, test := range assertsOf(file) {
		syntax.Inspect(test, func(node syntax.Node) bool {
			if unary, isUnary := node.(*syntax.UnaryOp); isUnary && unary.Op == syntax.USub {
				found = true
			}
			_, isIndex := node.(*syntax.Subscript)
			return !isIndex
		})
	}
	return found
}

// assertsOf gives the test of each assert.
func assertsOf(file *syntax.File) (tests []syntax.Expr) {
	syntax.Inspect(file.Module, func(node syntax.Node) bool {
		if assert, isAssert := node.(*syntax.Assert); isAssert {
			tests = append(tests, assert.Test)
		}
		return true
	})
	return tests
}

// shapeAdvice says what a parameter holds if the rules work on an example of some kind, and how to say so.
type shapeAdvice struct {
	kind          input.Kind
	holds, advice string
}

var shapeAdvices = []shapeAdvice{
	{input.TextGrid, "a list of strings", "if they have one length, annotate it with grundy.TextGrid"},
	{input.Grid, "a list of lists", "if they have one length, annotate it with grundy.Grid"},
	{input.Tree, "a list of pairs", "annotate it with list[tuple[int, int]], grundy.Tree or grundy.Graph"},
}

// missingAnnotation gives the error for a parameter that the rules would accept if it were annotated, or nil.
func (t trial) missingAnnotation(ctx context.Context) error {
	for _, shape := range shapeAdvices {
		for i, p := range t.parameters {
			saysInts, saysText := strings.Contains(p.Annotation, "int"), strings.Contains(p.Annotation, "str")
			isRuledOut := saysInts && shape.kind == input.TextGrid || saysText && shape.kind != input.TextGrid
			if isRuledOut || input.KindOf(p) != "" || hasDefault(p) || p.Kind == eval.VarPositional {
				continue
			}
			annotated := t
			annotated.parameters = slices.Clone(t.parameters)
			annotated.parameters[i].Annotation = string(shape.kind)
			if r, err := annotated.findKinds(ctx); err == nil && r.hasMoves && !r.hasFaults {
				return diag.Inputf("%s seems to be %s, for which no ranges can be picked", p.Name, shape.holds).
					Fixf("%s; or list the positions with %v", shape.advice, diag.Option("over"))
			}
		}
	}
	return nil
}
