package study

import (
	"context"
	"math/rand/v2"
	"slices"

	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/session"
	"github.com/grundy-dev/grundy/internal/session/contest"
)

const (
	// Ranges are solved whole if they have no more than alwaysSolved points, or solvedPerTest for each test.
	alwaysSolved  = 60_000
	solvedPerTest = 4
	// mostRounds is how many times points are drawn from larger ranges, in search of enough of each outcome.
	mostRounds = 40
)

// Sample draws tests, with each outcome as common as the others where the ranges allow.
// It takes no notice of time, so that one seed always gives the same tests.
func (st *Study) Sample(ctx context.Context, format contest.Format, count int, seed uint64) ([]contest.Test, error) {
	const stream = 12 // any fixed second half of the seed
	chance := rand.New(rand.NewPCG(seed, stream))
	pool := contest.NewPool(count, chance)
	solveWhole := st.Domain.Size() <= float64(max(alwaysSolved, solvedPerTest*count))
	for round := 0; round < mostRounds && !pool.IsBalanced(); round++ {
		var rows []session.Row
		keep := func(row *session.Row) error {
			rows = append(rows, *row)
			return nil
		}
		var err error
		if solveWhole {
			err = st.Session.Table(ctx, st.Domain, keep)
		} else {
			err = st.solvePoints(ctx, slices.Values(st.drawCandidates(chance, count)), keep)
		}
		if err != nil {
			return nil, err
		}
		groups := [][]session.Row{rows}
		if !solveWhole && !st.isOneNumber() {
			groups, err = st.harder(ctx, chance, rows, count)
			if err != nil {
				return nil, err
			}
		}
		for _, group := range groups {
			pool.Add(group)
		}
		if solveWhole {
			break
		}
	}
	rows := pool.Sample()
	if len(rows) == 0 {
		const where = diag.Option("where")
		return nil, diag.Inputf("start or %v refuses every position that was drawn", where).
			Fixf("narrow the ranges, or loosen %v", where)
	}
	return st.tests(ctx, format, rows)
}

// isOneNumber reports whether the ranges have one int at most, besides the settings.
func (st *Study) isOneNumber() bool {
	whole := st.box()
	return len(whole) <= st.Domain.Sweeps+1 && whole[len(whole)-1].Lengths == nil
}

// drawCandidates draws the points of one round, for a sample of so many tests.
// If a position has more than one number, it adds lines through some of them, on which to meet lost positions.
func (st *Study) drawCandidates(chance *rand.Rand, count int) []point {
	const (
		sparePoints = 16
		mostLines   = 50
	)
	whole, settings := st.box(), st.Domain.Sweeps
	points := whole.drawMany(chance, 2*count+sparePoints, settings)
	if st.isOneNumber() {
		return points
	}
	for i := range min(count, mostLines) {
		points = append(points, whole.drawLine(chance, points[i%len(points)], settings)...)
	}
	return points
}
