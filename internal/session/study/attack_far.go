package study

import (
	"context"
	"slices"
	"time"
)

// The walks end at about what a search can solve in most games. In some, far longer lists of far larger numbers are
// just as quick. A formula that holds only while few items differ, or while a count is small, fails there.

// solveFarOut solves ever longer lists and ever larger trees and grids, until they take too long.
func (s *formulaSearch) solveFarOut(ctx context.Context, limit time.Duration) (records []record) {
	const steps, mostMissed = 60, 2
	if !slices.ContainsFunc(s.Domain.Axes, hasAnyLength) {
		return nil
	}
	ctx, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	e := s.explorer
	settings := e.drawSettings()
	directions := []direction{
		{grow: farLongerLists, lengths: greatestLength, repeats: true},
		{grow: farLongerLists, lengths: greatestLength},
		{grow: farLongerListsOfLargerItems, lengths: greatestLength},
	}
	missed := make([]int, len(directions))
	for step := 0; step < steps && ctx.Err() == nil; step++ {
		way := step % len(directions)
		if missed[way] == mostMissed {
			continue
		}
		p := e.drawAccepted(ctx, directions[way].boxAt(e.box(), float64(step)/steps), directions[way])
		if p == nil {
			continue
		}
		copy(p, settings[len(settings)-1])
		if e.isSolved(p) {
			continue
		}
		solved := s.solveEach(ctx, []point{p}, limit/2)
		if solved == nil {
			missed[way]++
		}
		records = append(records, solved...)
	}
	return records
}

func farLongerLists(stage float64, _ int, old extent) extent {
	const lastFactor = 8
	return extent{items: old.items, lengths: scaled(old.lengths, stage, lastFactor)}
}

func farLongerListsOfLargerItems(stage float64, axis int, old extent) extent {
	const lastFactor = 40
	return extent{items: scaled(old.items, stage, lastFactor), lengths: farLongerLists(stage, axis, old).lengths}
}
