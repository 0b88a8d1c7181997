package study

import (
	"context"
	"fmt"
	"math/big"
	"slices"

	"github.com/grundy-dev/grundy/internal/formula"
	"github.com/grundy-dev/grundy/internal/formula/search"
	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/rules"
	"github.com/grundy-dev/grundy/internal/rules/input"
)

// windowSides gives the side of a window, by its number of dimensions. It keeps the window to about a thousand points.
var windowSides = map[int]int64{1: 600, 2: 30, 3: 12}

// splitAt mends a formula whose first failure is far off, where some constant of the rules changes the game.
// It works out a window of positions from there on, and fits a second case on those. It gives nil if it cannot.
//
// The positions before the window may be too many to solve, so the formula's word is taken for them.
// That makes the result a guess, which a proof must bear out.
func (s *formulaSearch) splitAt(
	ctx context.Context, subject Subject, before *formula.Term, c *Counterexample,
) *formula.Term {
	variables := s.table.variables
	side, fewEnough := windowSides[len(variables)]
	allInts := !slices.ContainsFunc(variables, func(v search.Variable) bool { return v.Leaf.Sort() != formula.Int })
	arePosition := len(variables) == len(c.Point) && len(variables) == len(c.State[0].Args.Items())
	if !fewEnough || !allInts || !arePosition {
		return nil
	}

	// The window starts at the counterexample's largest number, and at the lower ends of the other axes.
	w := &window{file: s.Session.Rules, subject: subject, before: before, known: map[string]int64{}}
	origin := make([]int64, len(c.Point))
	for axis, v := range c.Point {
		origin[axis] = s.Domain.Axes[axis].Items.Low.Int64()
		if v.BigInt().Cmp(big.NewInt(w.from)) > 0 {
			w.axis = axis
			w.from = v.Int()
		}
	}
	origin[w.axis] = w.from

	problem := s.table.emptyProblem(subject)
	problem.Linear = true
	problem.Effort = modestEffort
	for id, at := range cube(origin, side) {
		value, ok := w.value(ctx, at)
		if !ok {
			return nil
		}
		problem.Within = append(problem.Within, search.Row{Cells: intCells(at), Value: value, ID: id})
	}
	after := search.Find(ctx, *problem).Formula
	if after == nil {
		return nil
	}
	return formula.If(formula.Compare(formula.AtMost, variables[w.axis].Leaf, w.from-1), before, after)
}

// cube lists the points of a cube, from its lowest corner. The first coordinate changes fastest.
func cube(origin []int64, side int64) (points [][]int64) {
	for index := int64(0); ; index++ {
		// The digits of the index, in base side, are the offsets from the origin.
		at := slices.Clone(origin)
		digits := index
		for i := range at {
			at[i] += digits % side
			digits /= side
		}
		if digits > 0 {
			return points
		}
		points = append(points, at)
	}
}

// intCells gives a cell for each of some ints.
func intCells(ints []int64) [][]int64 { return slices.Collect(slices.Chunk(ints, 1)) }

// window works out the values of positions from some number on, along one axis.
// A value is a Grundy value, or 1 where a condition holds and 0 where it does not.
type window struct {
	file    *rules.File
	subject Subject
	axis    int
	from    int64
	before  *formula.Term // gives the values below from
	known   map[string]int64
}

const (
	// unfinished stands in window.known for a position whose value is being worked out. To meet it is to find a cycle.
	unfinished = -1

	mostWindowMoves     = 1000
	mostWindowPositions = 20_000
)

// value reports false if it meets a cycle, a sum, an error, or too many moves or positions.
func (w *window) value(ctx context.Context, at []int64) (value int64, ok bool) {
	if at[w.axis] < w.from {
		return w.valueBefore(at)
	}
	key := fmt.Sprint(at)
	if value, found := w.known[key]; found {
		return value, value != unfinished
	}
	w.known[key] = unfinished
	reached, ok := w.optionValues(ctx, at)
	if !ok {
		return 0, false
	}
	switch w.subject {
	case Grundy: // the mex
		for reached[value] {
			value++
		}
	case Losing:
		if reachesLoss := reached[1]; !reachesLoss {
			value = 1
		}
	}
	w.known[key] = value
	return value, true
}

// valueBefore takes the formula's word.
func (w *window) valueBefore(at []int64) (value int64, ok bool) {
	frame := &formula.Frame{Rows: 1}
	for _, cell := range intCells(at) {
		frame.Columns = append(frame.Columns, formula.Column{Items: cell})
	}
	values := frame.Ints(w.before)
	if len(values) == 0 {
		return 0, false
	}
	return values[0], values[0] >= 0
}

// optionValues gives the set of the values that a position's moves reach.
func (w *window) optionValues(ctx context.Context, at []int64) (reached map[int64]bool, ok bool) {
	state, err := w.file.At(ctx, input.Ints(at, eval.Tuple).Items())
	if err != nil || len(w.known) > mostWindowPositions {
		return nil, false
	}
	if count, _ := w.file.CountMoves(ctx, state, mostWindowMoves); count == mostWindowMoves {
		return nil, false
	}
	moves, err := w.file.Moves(ctx, state)
	if err != nil {
		return nil, false
	}
	reached = map[int64]bool{}
	for _, move := range moves {
		if len(move.To) != 1 {
			return nil, false
		}
		to, _, _ := cellOf(move.To[0].Args)
		if len(to) != len(at) {
			return nil, false
		}
		value, ok := w.value(ctx, to)
		if !ok {
			return nil, false
		}
		reached[value] = true
	}
	return reached, true
}
