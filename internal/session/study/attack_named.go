package study

import (
	"context"
	"slices"

	"github.com/grundy-dev/grundy/internal/formula"
	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/python/syntax"
	"github.com/grundy-dev/grundy/internal/rules/input"
)

// A rule may apply only from some size on, or at just one: "if n == 1000", "if len(a) > 20". No walk outwards is likely
// to land there. But the rules name the number, so positions are made to hold it.

// pointsAtLimits gives points that have a number, a sum or a length near one that the rules compare something with.
// A formula's own thresholds count too, since it may have put them anywhere between two solved positions.
// The points start with the smallest.
func (s *formulaSearch) pointsAtLimits(ctx context.Context, term *formula.Term) (points []point) {
	const perLimit, tries = 24, 100
	if len(s.Domain.Axes) == s.Domain.Sweeps {
		return nil
	}
	e := s.explorer
	for _, limit := range fewLimits(slices.Concat(s.namedLimits(ctx), thresholdsOf(term))) {
		wanted := len(points) + perLimit
		for i := 0; i < tries && len(points) < wanted && ctx.Err() == nil; i++ {
			p := slices.Clone(s.table.records[e.chance.IntN(s.table.beyondFrom)].Point)
			size := limit + pickFrom(e.chance, []int64{-2, -1, 0, 0, 1, 2, 3, e.chance.Int64N(limit)})
			for range 1 + e.chance.IntN(2) {
				axis := s.Domain.Sweeps + e.chance.IntN(len(p)-s.Domain.Sweeps)
				p[axis] = editor{e.chance}.reaching(e.box()[axis], p[axis], size)
			}
			isNew := !e.isWithin(p) && e.box().endless().contains(p) && input.Term(e.box()).Admits(p)
			if isNew && (e.pool == nil || e.accepts(ctx, p)) {
				points = append(points, p)
			}
		}
	}
	return sortedBySize(points)
}

// reaching gives a value of an axis that is some int, or has that as an item, as its sum or as its length.
func (e editor) reaching(axis input.Axis, v eval.Value, size int64) eval.Value {
	switch {
	case axis.IsInts():
		return eval.Int(size)
	case axis.Lengths == nil:
		return v
	case size <= longestExample && (axis.Items == nil || e.oneIn(2)):
		fewestItems := box{axis}.corner(0)[0] // which are the quickest to solve
		return drawSequence(e.chance, fewestItems, size)
	case axis.Items == nil || lengthOf(v) == 0:
		return v
	case isPlainList(axis) && e.oneIn(3):
		return e.withSum(v, size)
	}
	return withNumber(v, size, e.oneIn(2))
}

// namedLimits gives the ints that the functions of the rules compare something with, other than in an assert.
func (st *Study) namedLimits(ctx context.Context) (limits []int64) {
	file := st.Session.Rules.Syntax()
	note := func(node syntax.Node) bool {
		if test, compares := node.(*syntax.Compare); compares {
			for _, side := range append([]syntax.Expr{test.Left}, test.Comparators...) {
				limits = append(limits, numbersOf(st.constantValue(ctx, side))...)
			}
		}
		_, isAssert := node.(*syntax.Assert)
		return !isAssert
	}
	for _, statement := range file.Module.Body {
		if _, isDef := statement.(*syntax.FunctionDef); isDef && !isShow(statement) {
			syntax.Inspect(statement, note)
		}
	}
	return limits
}

// thresholdsOf gives the constants that a formula compares something with.
func thresholdsOf(term *formula.Term) (thresholds []int64) {
	term.Walk(func(part *formula.Term) bool {
		if part.Op == formula.AtMost || part.Op == formula.Equal {
			for _, side := range []*formula.Term{part.A, part.B} {
				if n, isConstant := side.Constant(); isConstant {
					thresholds = append(thresholds, n)
				}
			}
		}
		return true
	})
	return thresholds
}

// fewLimits keeps the first few of some limits, but for those that the walks reach anyway.
func fewLimits(limits []int64) []int64 {
	const smallest, mostLimits = 5, 8
	limits = slices.DeleteFunc(limits, func(n int64) bool { return n < smallest })
	slices.Sort(limits)
	limits = slices.Compact(limits)
	return limits[:min(len(limits), mostLimits)]
}

// constantValue gives that of an expression such as 10**6 or LIMIT + 1. It is absent for one that calls a function, or
// reads anything but a global int.
func (st *Study) constantValue(ctx context.Context, e syntax.Expr) eval.Value {
	module := st.Session.Rules.Module()
	isConstant := true
	syntax.Inspect(e, func(node syntax.Node) bool {
		switch n := node.(type) {
		case *syntax.Name:
			v, _ := module.Global(n.ID)
			isConstant = isConstant && v.IsInteger()
		case *syntax.Call:
			isConstant = false
		}
		return isConstant
	})
	if !isConstant {
		return eval.Value{}
	}
	text := st.Session.Rules.Syntax().Text[e.Range().Start:e.Range().End]
	function, err := st.Session.Expression("a constant", "("+text+")", nil)
	if err != nil {
		return eval.Value{}
	}
	module.SetContext(ctx)
	v, _ := module.Call(function) // one that fails has no number
	return v
}
