package contest

import (
	"cmp"
	"context"
	"fmt"
	"strings"
	"time"

	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/python/eval"
)

// Judge runs a program on tests, and compares its answers with theirs.
type Judge struct {
	Program Program
	Format  Format
	// Overtime is how long past its deadline a check may go on, for the sake of EnoughRuns.
	Overtime time.Duration
}

// Result is what a judge found.
type Result struct {
	Failure   *Failure // nil if every test that ran has passed
	Ran       []Test   // in any order
	OutOfTime bool     // the deadline kept some tests from running
}

// Failure is a test that a program does not pass.
type Failure struct {
	Test  Test
	Input string     // all that the program must be given to fail
	Got   eval.Value // its answer, as a string; absent if the whole run went wrong
	Fault string     // what went wrong, if that is more than a wrong answer

	index int // of the test, among those of its run
}

// Check finds the first test that the program fails. The tests must run from the smallest to the largest.
// The deadline holds only if each test takes a run of its own.
func (j Judge) Check(ctx context.Context, tests []Test, deadline time.Time) (Result, error) {
	if !j.Format.Counted {
		return j.checkSingly(ctx, tests, deadline)
	}
	failure, err := j.checkTogether(ctx, tests)
	return Result{Failure: failure, Ran: tests}, err
}

// checkSingly runs the program once for each test. After a failure it goes on with the smaller tests alone.
func (j Judge) checkSingly(ctx context.Context, tests []Test, deadline time.Time) (result Result, err error) {
	firstFailed := len(tests)
	began := time.Now()
	for _, i := range runOrder(tests) {
		if i >= firstFailed {
			continue
		}
		if j.isTimeUp(began, deadline, len(result.Ran), EnoughRuns(len(tests))) {
			result.OutOfTime = true
			break
		}
		failure, err := j.run(ctx, tests[i:i+1])
		if err != nil {
			return result, err
		}
		result.Ran = append(result.Ran, tests[i])
		if failure != nil {
			result.Failure = failure
			firstFailed = i
		}
	}
	return result, nil
}

// EnoughRuns gives on how many of some tests a program must run, to pass when time runs out.
func EnoughRuns(tests int) int {
	const fewest, leastShare = 200, 10
	return min(tests, max(fewest, tests/leastShare))
}

// isTimeUp lets runs go on past the deadline, if that will bring enough of them within the overtime.
func (j Judge) isTimeUp(began, deadline time.Time, done, enough int) bool {
	if done == 0 || time.Now().Before(deadline) {
		return false
	}
	perRun := time.Since(began) / time.Duration(done)
	enoughAt := began.Add(perRun * time.Duration(enough))
	return done >= enough || enoughAt.After(deadline.Add(j.Overtime))
}

// checkTogether runs all the tests at once. If that fails, it makes the input as short as it can: the test that is
// to blame alone, or else with those before it. A program that keeps state between tests needs those to fail.
func (j Judge) checkTogether(ctx context.Context, tests []Test) (*Failure, error) {
	failure, err := j.run(ctx, tests)
	if failure == nil || err != nil {
		return nil, err
	}
	failure, length, err := j.shortestFailingPrefix(ctx, tests, failure)
	if err != nil || length == 1 {
		return failure, err
	}
	alone, err := j.run(ctx, tests[length-1:length])
	return cmp.Or(alone, failure), err
}

// shortestFailingPrefix takes the failure of all the tests, and gives that of the fewest leading ones, and their count.
func (j Judge) shortestFailingPrefix(ctx context.Context, tests []Test, failure *Failure) (*Failure, int, error) {
	passing, failing := 0, len(tests) // the lengths of a prefix that passes, and of one that fails
	for failing-passing > 1 {
		if failure.Fault == "" { // a wrong answer shows by itself which test is to blame
			failing = failure.index + 1
			failure.Input = j.Format.Input(tests[:failing])
			break
		}
		// This is a bisection that at most doubles the length, since a fault is likely to come early.
		length := min((passing+failing)/2, 2*passing+1)
		shorter, err := j.run(ctx, tests[:length])
		if err != nil {
			return nil, 0, err
		}
		if shorter == nil {
			passing = length
		} else {
			failure = shorter
			failing = length
		}
	}
	return failure, failing, nil
}

// run gives the first test that the program fails in one run. A fault of the whole run is put down to the last.
func (j Judge) run(ctx context.Context, tests []Test) (*Failure, error) {
	input := j.Format.Input(tests)
	answers, fault, err := j.Program.Run(ctx, input, len(tests))
	if err != nil {
		return nil, err
	}
	if fault != "" {
		last := len(tests) - 1
		return &Failure{Test: tests[last], Input: input, Fault: fault, index: last}, nil
	}
	for i, test := range tests {
		right, understood := j.mark(test, answers[i])
		if right {
			continue
		}
		failure := &Failure{Test: test, Input: input, Got: eval.Str(diag.Clip(answers[i], longestQuoted)), index: i}
		if !understood {
			failure.Fault = fmt.Sprintf("printed %s, which is no word for a win, a loss or a draw: name those with %v",
				eval.Describe(failure.Got), diag.Option("words"))
		}
		return failure, nil
	}
	return nil, nil
}

// mark compares an answer with a test's. A word that stands for no outcome is not understood.
func (j Judge) mark(test Test, answer string) (right, understood bool) {
	if j.Format.Answer != nil {
		return strings.EqualFold(strings.Join(strings.Fields(answer), " "), test.Answer), true
	}
	if j.Format.IsNumeric() {
		return answer == test.Answer, true
	}
	_, understood = j.Format.Words.Read(answer)
	return j.Format.Words.Means(answer, test.Outcome), understood
}
