package far

import (
	"context"
	"fmt"
	"slices"

	"github.com/grundy-dev/grundy/internal/maths/automaton"
	"github.com/grundy-dev/grundy/internal/proof/symbolic"
	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/rules"
)

// readerFor gives one that needs no proof, or nil if the rules cannot be read at a position.
func (a *answerer) readerFor(ctx context.Context, part rules.Part) *reader {
	for _, anyLength := range []bool{true, false} {
		scope, fits := scopeAround(a.Entry(atMoves).Grouped(part.Rep.Items()), anyLength)
		if !fits {
			continue
		}
		key := fmt.Sprint(scope)
		if _, isTried := a.readers[key]; !isTried {
			r := newReader(ctx, a.Rules, scope)
			if ctx.Err() != nil {
				return nil
			}
			if r != nil && anyLength {
				r.order = a.sketchOf(part, a.Reach(ctx, part)).keptOrder()
			}
			a.readers[key] = r
		}
		if r := a.readers[key]; r != nil {
			return r
		}
	}
	return nil
}

// mostCellsRead is the longest list whose items each get an unknown. The work grows with its square.
const mostCellsRead = 64

// scopeAround gives a scope in which every int of some arguments is unknown.
func scopeAround(arguments []eval.Value, anyLength bool) (scope symbolic.Scope, fits bool) {
	scope.At = true
	lists := 0
	for _, v := range arguments {
		in := symbolic.Input{List: isList(v), AnyLength: isList(v) && anyLength}
		items := []eval.Value{v}
		if in.List {
			items = v.Items()
			lists++
		}
		var bound symbolic.Bound
		for _, item := range items {
			if !item.IsInteger() {
				return scope, false
			}
			bound.Low = min(bound.Low, clamped(item.BigInt(), lowestLow, 0))
		}
		if in.AnyLength {
			items = []eval.Value{v}
		}
		if len(items) > mostCellsRead {
			return scope, false
		}
		in.Ints = slices.Repeat([]symbolic.Bound{bound}, len(items))
		scope.Inputs = append(scope.Inputs, in)
	}
	return scope, !anyLength || lists == 1
}

// newReader gives nil if the rules cannot be read. The scope must be for moves, so that its inputs are the cells.
func newReader(ctx context.Context, file *rules.File, scope symbolic.Scope) (r *reader) {
	err := automaton.Try(func() {
		start := symbolic.Begin(ctx, file, scope)
		g := start.Game(ctx, start.Free)
		r = &reader{mover: mover{file: file}, start: start, bounds: start.Bounds, moves: g.Moves, fault: g.Fault}
	})
	if err != nil {
		return nil
	}
	return r
}
