package misere

import (
	"context"

	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/theory/heap"
)

// Rules are those of a game on heaps that are numbered from 0.
type Rules struct {
	// Moves hands over the heaps that each move from a heap leaves. All must have lower numbers than it has.
	// The slice holds only during the visit. A heap may be asked about more than once.
	Moves func(ctx context.Context, n int, visit func(parts []int)) error
	// WorkPerMove is what it takes to list a move, in the steps that Builder.Extend counts.
	WorkPerMove int64
	// Code, unless it is nil, is the take-and-break game that has these moves, so that a period can be proved.
	Code *heap.Game
}

// RulesOf gives those of a take-and-break game.
func RulesOf(code heap.Game) Rules {
	moves := func(_ context.Context, n int, visit func(parts []int)) error {
		var parts [3]int
		for move := range code.Moves(n, n) {
			parts = [3]int{n - move.Take - move.A - move.B, move.A, move.B}
			visit(parts[:move.Parts])
		}
		return nil
	}
	const workPerMove = 2
	return Rules{Moves: moves, WorkPerMove: workPerMove, Code: &code}
}

// CanProvePeriod reports whether the periodicity theorem applies.
func (r Rules) CanProvePeriod() bool { return r.Code != nil && !r.Code.Unequal && !r.Code.Squares }

// periodOf gives the period that the heaps' elements or Grundy values prove, or nil.
func (r Rules) periodOf(values []uint16) *heap.Period {
	if !r.CanProvePeriod() {
		return nil
	}
	nothingToCompute := game.Limits{Threads: 1, Memory: 1}
	period, proved := heap.New(*r.Code, values, nothingToCompute).Period()
	if !proved {
		return nil
	}
	return &period
}
