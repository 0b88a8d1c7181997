package contest

import (
	"slices"
	"testing"
	"time"

	"github.com/grundy-dev/grundy/internal/game"
)

func TestTheFirstRunsAreSpreadOut(t *testing.T) {
	const count, early = 5000, 60
	tests := make([]Test, count)
	for i := range tests {
		tests[i].Outcome = game.Win
		if i%500 == 250 {
			tests[i].Outcome = game.Loss
		}
	}
	order := runOrder(tests)
	if sorted := slices.Compact(slices.Sorted(slices.Values(order))); len(sorted) != count || len(order) != count {
		t.Fatalf("%d runs take %d of the %d tests", len(order), len(sorted), count)
	}
	for _, wanted := range []int{0, 1, 10, count - 1, 250, 2250, 4750} {
		if !slices.Contains(order[:early], wanted) {
			t.Errorf("test %d is not among the first: %v", wanted, order[:early])
		}
	}
}

func TestOvertimeIsOnlyForEnoughRuns(t *testing.T) {
	deadline := time.Now().Add(-time.Second)
	began := deadline.Add(-time.Hour)
	judge := Judge{Overtime: 3 * time.Hour}
	for done, want := range map[int]bool{0: false, 20: true, 100: false, 200: true} {
		if got := judge.isTimeUp(began, deadline, done, 200); got != want {
			t.Errorf("after %d of 200 runs, time is up: %v; want %v", done, got, want)
		}
	}
}
