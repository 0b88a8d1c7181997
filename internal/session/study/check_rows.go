package study

import (
	"context"
	"iter"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/grundy-dev/grundy/internal/session"
)

// mostRun is about the most positions that a program gets.
const mostRun = 20_000

// The shares of a program's budget, as divisors. The runs get what is left, which is about half.
const (
	surveyShare = 4
	drawnShare  = 6
	hardShare   = 12
)

// rowsForProgram solves the ranges, or else a sample of them. It gives the smallest first.
//
// A survey starts at the small corner, and may get no further. So a sample also has points from all over the ranges,
// and then the hard positions that chance would miss.
func (st *Study) rowsForProgram(ctx context.Context) (_ []session.Row, sampled bool, err error) {
	share := time.Duration(surveyShare)
	mayFinish := st.Domain.Size() <= mostRun
	if mayFinish {
		share /= 2
	}
	records, sampled, err := st.solveRanges(ctx, st.Budget/share, mostRun)
	if err != nil || !sampled || st.isListed() {
		return rowsOf(records), sampled, err
	}
	keep := func(row *session.Row) error {
		records = append(records, newRecord(row))
		return nil
	}
	const drawnCount, hardCount = 8000, 600
	chance := rand.New(rand.NewPCG(13, 14)) // any fixed seed
	err = within(ctx, st.Budget/drawnShare, func(ctx context.Context) error {
		return st.solvePoints(ctx, st.drawAnywhere(chance, drawnCount), keep)
	})
	if err != nil {
		return nil, sampled, err
	}
	larger := rowsOf(records[len(records)/2:])
	chance.Shuffle(len(larger), func(i, j int) { larger[i], larger[j] = larger[j], larger[i] })
	err = within(ctx, st.Budget/hardShare, func(ctx context.Context) error {
		groups, err := st.harder(ctx, chance, larger[:min(len(larger), hardCount)], hardCount)
		for _, row := range slices.Concat(groups...) {
			records = append(records, newRecord(&row))
		}
		return err
	})
	slices.SortFunc(records, func(a, b record) int { return a.size.compare(b.size) })
	records = slices.CompactFunc(records, func(a, b record) bool { return a.size.compare(b.size) == 0 })
	return rowsOf(records), sampled, err
}

// drawAnywhere draws about so many points. It makes a few at a time, since each may be a long list.
func (st *Study) drawAnywhere(chance *rand.Rand, count int) iter.Seq[point] {
	const atATime = 64
	return func(yield func(point) bool) {
		for range count / atATime {
			for _, p := range st.box().drawMany(chance, atATime, st.Domain.Sweeps) {
				if !yield(p) {
					return
				}
			}
		}
	}
}

// within does some work that may be left undone. To run out of its time, or to reach another limit, is no error.
func within(ctx context.Context, limit time.Duration, work func(context.Context) error) error {
	brief, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	err := work(brief)
	if err != nil && ctx.Err() == nil && isLimit(err) {
		return nil
	}
	return err
}
