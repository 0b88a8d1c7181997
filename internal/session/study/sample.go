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
	mostRounds          = 40
	mostRoundsForScores = 3
)

// Sample draws tests, with each outcome as common as the others where the ranges allow.
// It takes no notice of time, so that one seed always gives the same tests.
func (st *Study) Sample(ctx context.Context, format contest.Format, count int, seed uint64) ([]contest.Test, error) {
	const stream = 12 // any fixed second half of the seed
	chance := rand.New(rand.NewPCG(seed, stream))
	pool := contest.NewPool(count, chance)
	solveWhole := st.Domain.Size() <= float64(max(alwaysSolved, solvedPerTest*count))
	for round := 0; round < mostRounds && !pool.IsBalanced(); round++ {
		// Where one side always scores more, the scores themselves tell programs apart.
		if round >= mostRoundsForScores && st.Session.Rules.Traits.Scoring && pool.IsFull() {
			break
		}
		groups, err := st.candidates(ctx, chance, count, solveWhole)
		if err != nil {
			return nil, err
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

// candidates solves the positions of one round, for a sample of so many tests. The better groups come first.
// If a position has more than one number, it adds lines through some of them, on which to meet lost positions.
func (st *Study) candidates(
	ctx context.Context, chance *rand.Rand, count int, solveWhole bool,
) ([][]session.Row, error) {
	var rows []session.Row
	keep := func(row *session.Row) error {
		rows = append(rows, *row)
		return nil
	}
	if solveWhole {
		err := st.Session.Table(ctx, st.Domain, keep)
		return [][]session.Row{rows}, err
	}

	// The rules may refuse most points, as they do lists of unequal lengths. More are then drawn,
	// or else the lines through a few would fill the sample with tests that are nearly the same.
	const sparePoints, mostDraws, mostLines = 16, 20, 50
	whole, settings := st.box(), st.Domain.Sweeps
	for range mostDraws {
		err := st.solvePoints(ctx, slices.Values(whole.drawMany(chance, 2*count+sparePoints, settings)), keep)
		if err != nil || st.isOneNumber() {
			return [][]session.Row{rows}, err
		}
		if len(rows) >= 2*count {
			break
		}
	}
	for _, row := range rows[:min(len(rows), count, mostLines)] {
		if err := st.solvePoints(ctx, slices.Values(whole.drawLine(chance, row.Point, settings)), keep); err != nil {
			return nil, err
		}
	}
	return st.harder(ctx, chance, rows, count)
}
