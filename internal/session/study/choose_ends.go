package study

import (
	"context"
	"slices"
	"strings"

	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/python/syntax"
	"github.com/grundy-dev/grundy/internal/rules/input"
)

// lowestNegative is the lower end of numbers that may be negative.
const lowestNegative = -3

// learnLowerEnds sees where the asserts of start end each int and each list's items. If they take 0 and refuse -1, the
// author has said that 0 belongs, as for an index. If they name a negative number and take -1, negative ones do.
func (t trial) learnLowerEnds(ctx context.Context, r *reading) {
	namesNegative := assertsNameNegative(t.session.Rules.Syntax())
	for i, k := range r.kinds {
		hasNumbers := k == intKind || k == listKind || input.KindOf(t.parameters[i]) == input.Pairs
		if !hasNumbers || isVertexCount(t.parameters, i) {
			continue
		}
		takes := func(n int64) bool {
			return slices.ContainsFunc(r.taken, func(values []eval.Value) bool {
				return t.takes(ctx, r, values, i, withNumber(values[i], n, false)) ||
					t.takes(ctx, r, values, i, withNumber(values[i], n, true))
			})
		}
		takesNegative := takes(-1) || takes(-2)
		if takesNegative && namesNegative {
			r.lowest[i] = lowestNegative
		} else if !takesNegative && takes(0) {
			r.lowest[i] = 0
		}
	}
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

// takes reports whether start takes some values of the parameters, once one of those is changed.
func (t trial) takes(ctx context.Context, r *reading, values []eval.Value, changed int, to eval.Value) bool {
	values = slices.Clone(values)
	values[changed] = to
	args := t.arguments(r.kinds, func(i int) eval.Value { return values[i] })
	_, err := t.session.PositionOf(ctx, [][]eval.Value{args}, t.at)
	return err == nil
}

// assertsNameNegative reports whether an assert compares something with a negative number, as in -100 <= x.
func assertsNameNegative(file *syntax.File) (found bool) {
	isNegative := func(e syntax.Expr) bool { return file.Text[e.Range().Start] == '-' }
	syntax.Inspect(file.Module, func(node syntax.Node) bool {
		if _, isAssert := node.(*syntax.Assert); !isAssert {
			return true
		}
		syntax.Inspect(node, func(inner syntax.Node) bool {
			if test, compares := inner.(*syntax.Compare); compares {
				found = found || isNegative(test.Left) || slices.ContainsFunc(test.Comparators, isNegative)
			}
			return true
		})
		return false
	})
	return found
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
			if r, err := annotated.findKinds(ctx, false); err == nil && r.hasMoves {
				return diag.Inputf("%s seems to be %s, for which no ranges can be picked", p.Name, shape.holds).
					Fixf("%s; or list the positions with %v", shape.advice, diag.Option("over"))
			}
		}
	}
	return nil
}
