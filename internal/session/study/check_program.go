package study

import (
	"context"
	"math"
	"time"

	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/session/contest"
)

// fewestSolved is the fewest positions on which a program can pass, unless the ranges have no more.
const fewestSolved = 100

// Coverage says how much of the ranges a program was tried on.
type Coverage struct {
	Solved  int           // the positions that were ready for it
	Sampled bool          // those are not all of the ranges
	PerRun  time.Duration // the mean time of a run, if the budget ended before each position had its own; otherwise 0

	// Of the positions on which it ran:
	Outcomes  map[game.Outcome]int
	OneAnswer bool         // they all have the same
	Largest   []eval.Value // a point
}

// CheckProgram runs a contest solution on the positions, and finds the smallest on which it fails.
func (st *Study) CheckProgram(
	ctx context.Context, program contest.Program, format contest.Format,
) (*Verdict, error) {
	v := st.newVerdict()
	deadline := time.Now().Add(st.Budget)
	rows, sampled, err := st.rowsForProgram(ctx)
	if err != nil {
		return nil, err
	}
	tests, err := st.tests(ctx, format, rows)
	if err != nil {
		return nil, err
	}
	judge := contest.Judge{Program: program, Format: format, Overtime: max(st.Patience-st.Budget, 0)}
	began := time.Now()
	result, err := judge.Check(ctx, tests, deadline)
	if err != nil {
		return nil, err
	}
	v.Checked = len(result.Ran)
	v.Sampled = sampled || result.OutOfTime
	v.Coverage = coverageOf(result.Ran)
	v.Coverage.Solved, v.Coverage.Sampled = len(tests), sampled
	if result.OutOfTime {
		v.Coverage.PerRun = time.Since(began) / time.Duration(v.Checked)
	}
	failure := result.Failure
	if failure == nil {
		return v, v.checkCoverage()
	}
	v.Counterexample = &Counterexample{
		Row:      failure.Test.Row,
		Expected: eval.Str(failure.Test.Answer),
		Got:      failure.Got,
		Input:    failure.Input,
		Fault:    failure.Fault,
	}
	return v, st.concludeCheck(ctx, v)
}

// coverageOf fills in what the tests that ran show. There is at least one.
func coverageOf(ran []contest.Test) *Coverage {
	coverage := &Coverage{Outcomes: map[game.Outcome]int{}, OneAnswer: true}
	largest := sizeOf(ran[0].Point)
	for _, test := range ran {
		coverage.Outcomes[test.Outcome]++
		coverage.OneAnswer = coverage.OneAnswer && test.Answer == ran[0].Answer
		if size := sizeOf(test.Point); size.compare(largest) > 0 {
			largest = size
		}
	}
	coverage.Largest = largest.point
	return coverage
}

// checkCoverage fails if a program has been right on too little to pass.
func (v *Verdict) checkCoverage() error {
	const budget = diag.Option("budget")
	solved := v.Coverage.Solved
	positions := diag.Count(int64(solved), "position")
	if enough := contest.EnoughRuns(solved); v.Checked < enough {
		const spare = 1.25 // for solving the positions, and since runs vary
		needed := int64(math.Ceil(v.Coverage.PerRun.Seconds() * float64(enough) * spare))
		return diag.Limitf("the program was right on %s of %s before time ran out, which is too few to pass it",
			diag.Grouped(int64(v.Checked)), positions).
			Notef("each position takes a run of about %v, and it needs %s",
				v.Coverage.PerRun.Round(time.Millisecond/10), diag.Count(int64(enough), "run")).
			Fixf("have it read their count and then all the positions in one run, with %v; "+
				"or narrow the ranges; or allow about %ds with %v", diag.Option("counted"), needed, budget)
	}
	if v.Coverage.Sampled && solved < fewestSolved {
		return diag.Limitf("only %s of the ranges could be solved in time, which is too few to pass the program",
			positions).Fixf("allow more time with %v, or narrow the ranges", budget)
	}
	return nil
}
