package grundy_test

import (
	"context"
	"errors"
	"fmt"
	"testing"

	"github.com/grundy-dev/grundy"
)

func TestRulesPositionsRoundTrip(t *testing.T) {
	ctx := context.Background()
	const source = "def moves(n, tag): return [(n - 1, tag)] if n else []"
	rules, err := grundy.LoadRules(ctx, "f.py", []byte(source), grundy.RuleOptions{})
	if err != nil {
		t.Fatal(err)
	}
	defer rules.Close()

	start, err := rules.Start(ctx, uint8(3), []any{"a b", nil})
	if err != nil {
		t.Fatal(err)
	}
	sum, err := rules.Parse(ctx, start.String()+" + 1 True")
	if err != nil {
		t.Fatal(err)
	}
	if got := fmt.Sprint(sum.Parts()); got != "[[3 [a b <nil>]] [1 true]]" {
		t.Errorf("the parts are %s", got)
	}
	if answer, err := rules.Solve(ctx, sum); err != nil || answer.Outcome != grundy.Loss {
		t.Errorf("got %v, %v", answer, err)
	}
	if _, err := rules.Solve(ctx, grundy.Position{}); err == nil {
		t.Error("a position of no rules was solved")
	}
}

// endless counts upwards for ever.
type endless struct{}

func (endless) Moves(n int) []grundy.Move[int] { return []grundy.Move[int]{{To: n + 1}} }

func TestLimitsAndContexts(t *testing.T) {
	solver, err := grundy.NewSolver(endless{}, grundy.Options{Limits: grundy.Limits{MaxDepth: 5000}})
	if err != nil {
		t.Fatal(err)
	}
	defer solver.Close()
	if _, err := solver.Solve(context.Background(), 0); !errors.Is(err, grundy.ErrLimit) {
		t.Errorf("got %v", err)
	}
	cancelled, cancel := context.WithCancel(context.Background())
	cancel()
	if _, err := solver.Solve(cancelled, 0); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}
