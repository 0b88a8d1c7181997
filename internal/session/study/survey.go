package study

import (
	"cmp"
	"context"
	"errors"
	"iter"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/rules/input"
	"github.com/grundy-dev/grundy/internal/session"
)

// survey is a pass over the ranges, from their small corner outwards. It has sampled if it leaves some positions out,
// because they are too many or because its time is up.
type survey struct {
	budget time.Duration
	most   float64 // past so many positions, it draws them at random
	// firstCorner is the fewest points that it starts with, unless the ranges have fewer. 0 means firstCornerSize.
	firstCorner float64
	wanted      func(point) bool         // it skips the points that this refuses; nil takes all
	visit       func(*session.Row) error // an error ends the survey
	// onFault is told of each position on which the rules fail. If it is nil, the first such position ends the survey.
	onFault func(error)
}

// solveRanges gives the positions of a survey, from the smallest.
func (st *Study) solveRanges(
	ctx context.Context, budget time.Duration, most float64,
) (records []record, sampled bool, err error) {
	return st.solveSurvey(ctx, survey{budget: budget, most: most})
}

// solveSurvey is solveRanges for a survey that says more.
func (st *Study) solveSurvey(ctx context.Context, plan survey) (records []record, sampled bool, err error) {
	const firstCorner = 32 // if time runs out, a search learns most from a small corner that is whole
	plan.firstCorner = firstCorner
	plan.visit = func(row *session.Row) error {
		records = append(records, newRecord(row))
		return nil
	}
	sampled, err = st.runSurvey(ctx, plan)
	if err != nil {
		return nil, sampled, err
	}
	slices.SortFunc(records, func(a, b record) int { return a.size.compare(b.size) })
	return records, sampled, nil
}

// runSurvey visits at least one position, or fails. Reaching a limit after that only makes it a sample.
func (st *Study) runSurvey(ctx context.Context, plan survey) (sampled bool, err error) {
	budgeted, cancel := context.WithTimeout(ctx, plan.budget)
	defer cancel()
	var visitErr error
	visited := 0
	visit := func(row *session.Row) error {
		visited++
		if st.isListed() && float64(visited) > plan.most {
			return context.DeadlineExceeded // a list cannot be drawn from, so it is cut short as if by time
		}
		st.Session.Rules.Module().SetContext(ctx) // the budget must not interrupt a guess that visit runs
		visitErr = plan.visit(row)
		return visitErr
	}
	if st.isListed() {
		err = st.Session.Table(budgeted, st.Domain, visit)
	} else {
		err = st.inBatches(budgeted, st.outwards(budgeted, plan, &sampled), func(batch []point) error {
			if plan.onFault == nil {
				return st.Session.Rows(budgeted, st.Domain, batch, visit)
			}
			return st.solveAroundFaults(budgeted, batch, visit, plan.onFault)
		})
	}

	if visited > 0 {
		reachedLimit := err != nil && visitErr == nil && ctx.Err() == nil && isLimit(err)
		if reachedLimit {
			return true, nil
		}
		return sampled, err
	}
	if err == nil && !sampled {
		return false, st.Session.Table(ctx, st.Domain, plan.visit) // this says why there is no position
	}
	if ctx.Err() == nil && (err == nil || budgeted.Err() != nil) {
		return true, diag.Limitf("no position of the ranges was solved in %v", plan.budget.Round(time.Millisecond)).
			Fixf("start them lower, loosen %v, or allow more with %v", diag.Option("where"), diag.Option("budget"))
	}
	return sampled, err
}

func isLimit(err error) bool {
	return errors.Is(err, context.DeadlineExceeded) || diag.From(err).Kind == diag.Limit
}

const (
	// firstCornerSize is the fewest points that a survey starts with, unless the ranges have fewer.
	firstCornerSize = 2048
	// drawnCorners is about how many corners share the positions of a survey that samples.
	drawnCorners = 24
	// mostRefused is the most points of a corner that are gone through if start refuses nearly all.
	mostRefused = 12_000
)

// outwards goes through ever larger corners of the ranges, each without the points of the one before.
// It sets sampled once a corner is too large, and it only draws from it.
func (st *Study) outwards(ctx context.Context, plan survey, sampled *bool) iter.Seq[point] {
	return func(yield func(point) bool) {
		whole := st.box()
		chance := rand.New(rand.NewPCG(6, 7)) // any fixed seed
		var taken *pool
		if st.choice.taken != nil && st.Domain.Sweeps == 0 {
			taken = newPool(chance, st.accepts, st.choice.taken)
		}
		var inner box
		for step := 0; inner == nil || !inner.covers(whole); step++ {
			outer := whole.corner(step)
			if outer.size() < cmp.Or(plan.firstCorner, firstCornerSize) && !outer.covers(whole) {
				continue
			}
			points := input.Product(outer)
			switch count := int(plan.most) / drawnCorners; {
			case taken != nil && outer.size() > min(plan.most, mostRefused) && taken.refusesNearlyAll(ctx, outer):
				points = slices.Values(sortedBySize(taken.fill(ctx, outer, count/2)))
				*sampled = true
			case outer.size() > plan.most:
				points = slices.Values(outer.drawMany(chance, count, st.Domain.Sweeps))
				*sampled = true
			}
			for p := range points {
				if ctx.Err() != nil {
					return
				}
				if inner.contains(p) || plan.wanted != nil && !plan.wanted(p) {
					continue
				}
				if !yield(slices.Clone(p)) {
					return
				}
			}
			inner = outer
		}
	}
}

// solvePoints solves the positions at some points, but for those that start or the filter of the ranges refuses.
func (st *Study) solvePoints(ctx context.Context, points iter.Seq[point], visit func(*session.Row) error) error {
	return st.inBatches(ctx, points, func(batch []point) error { return st.Session.Rows(ctx, st.Domain, batch, visit) })
}

// solveAroundFaults solves a batch. If the rules fail, it tries each half, and in the end skips the points to blame.
func (st *Study) solveAroundFaults(
	ctx context.Context, batch []point, visit func(*session.Row) error, onFault func(error),
) error {
	visited := map[string]bool{}
	err := st.Session.Rows(ctx, st.Domain, batch, func(row *session.Row) error {
		visited[keyOf(row.Point)] = true
		return visit(row)
	})
	if err == nil || ctx.Err() != nil || diag.From(err).Kind != diag.Input {
		return err
	}
	if len(batch) == 1 {
		onFault(err)
		return nil
	}
	left := slices.DeleteFunc(slices.Clone(batch), func(p point) bool { return visited[keyOf(p)] })
	for half := range slices.Chunk(left, max((len(left)+1)/2, 1)) {
		if err := st.solveAroundFaults(ctx, half, visit, onFault); err != nil {
			return err
		}
	}
	return nil
}

const (
	smallestBatch = 1
	largestBatch  = 1 << 12
	quickBatch    = 10 * time.Millisecond
)

// inBatches groups points that have the same settings. Batches grow while they are quick, and shrink when they are
// not, so that little is lost when time runs out.
func (st *Study) inBatches(ctx context.Context, points iter.Seq[point], solve func([]point) error) error {
	var batch []point
	batchSize := smallestBatch
	flush := func() error {
		if ctx.Err() != nil || len(batch) == 0 {
			return ctx.Err()
		}
		began := time.Now()
		err := solve(batch)
		batch = batch[:0]
		if time.Since(began) < quickBatch {
			batchSize = min(2*batchSize, largestBatch)
		} else {
			batchSize = max(batchSize/2, smallestBatch)
		}
		return err
	}
	settings := st.Domain.Sweeps
	for p := range points {
		changesSettings := len(batch) > 0 && !slices.Equal(p[:settings], batch[0][:settings])
		if len(batch) >= batchSize || changesSettings {
			if err := flush(); err != nil {
				return err
			}
		}
		batch = append(batch, p)
	}
	return flush()
}
