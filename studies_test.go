package grundy_test

import (
	"context"
	"errors"
	"fmt"
	"math/big"
	"slices"
	"strings"
	"testing"

	"github.com/grundy-dev/grundy"
)

const takeTwoThreeOrFive = "def moves(n):\n    return [n - k for k in (2, 3, 5) if k <= n]\n"

func ExampleRules_Pattern() {
	ctx := context.Background()
	rules, err := grundy.LoadRules(ctx, "marbles.py", []byte(takeTwoThreeOrFive), grundy.RuleOptions{})
	if err != nil {
		panic(err)
	}
	defer rules.Close()
	pattern, err := rules.Pattern(ctx, grundy.StudyOptions{})
	if err != nil {
		panic(err)
	}
	fmt.Println(pattern.Losing.Expression, "is", pattern.Losing.Status)
	code, err := pattern.Code(grundy.CPP)
	fmt.Println(strings.Contains(code, "bool losing("), err)
	// Output:
	// n % 7 < 2 is proved
	// true <nil>
}

func ExampleEvaluate() {
	ctx := context.Background()
	form, err := grundy.Evaluate(ctx, "{2|-1} + 1/4", grundy.FormOptions{})
	fmt.Println(form.Text, form.Class, form.Mean, form.Temperature, err)

	games := map[string]string{"marbles": takeTwoThreeOrFive}
	fmt.Println(grundy.Compare(ctx, "marbles(4)", "nim(2)", grundy.FormOptions{Games: games}))
	// Output:
	// {9/4|-3/4} N 3/4 3/2 <nil>
	// = <nil>
}

func opened(t *testing.T, name string) *grundy.Rules {
	rules, err := grundy.OpenGame(t.Context(), name, grundy.RuleOptions{})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(rules.Close)
	return rules
}

func TestAGuessIsProvedOrRefuted(t *testing.T) {
	rules := opened(t, "examples/marbles.py")
	options := grundy.StudyOptions{Ranges: grundy.Ranges{Words: "0..50"}}
	wrong, err := rules.Check(t.Context(), grundy.Guess{Losing: "n % 7 == 0"}, options)
	if err != nil {
		t.Fatal(err)
	}
	c := wrong.Counterexample
	if wrong.Status != grundy.Refuted || c.Position.String() != "1" || c.Expected != true || c.Got != false {
		t.Errorf("got %+v with %+v", wrong, c)
	}
	right, err := rules.Check(t.Context(), grundy.Guess{Grundy: "n % 7 // 2"}, options)
	if err != nil || right.Status != grundy.Proved || right.Counterexample != nil {
		t.Errorf("got %+v, %v", right, err)
	}
	if _, err := rules.Check(t.Context(), grundy.Guess{}, options); err == nil {
		t.Error("an empty guess passed")
	}
}

func TestSolveStillUsesProofsAfterATableAndACount(t *testing.T) {
	rules := opened(t, "examples/marbles.py")
	rows, err := rules.Table(t.Context(), grundy.Ranges{Words: "0..9", Where: "n % 2 == 0"})
	if err != nil || len(rows) != 5 || rows[3].Point[0] != int64(6) || rows[3].Grundy != 3 {
		t.Fatalf("got %+v, %v", rows, err)
	}
	counts, err := rules.Count(t.Context(), grundy.Ranges{Words: "0..7*10**17-1"})
	if err != nil || counts.Loss.Cmp(big.NewInt(2e17)) != 0 {
		t.Fatalf("got %+v, %v", counts, err)
	}
	if _, err := rules.Period(t.Context(), grundy.PeriodOptions{}); err != nil {
		t.Fatal(err)
	}
	huge, err := rules.Start(t.Context(), int64(7e17))
	if err != nil {
		t.Fatal(err)
	}
	if answer, err := rules.Solve(t.Context(), huge); err != nil || answer.Outcome != grundy.Loss {
		t.Errorf("got %+v, %v", answer, err)
	}
}

func TestPeriodsAndQuotientsAreThePublishedOnes(t *testing.T) {
	kayles := opened(t, "0.77")
	s, err := kayles.Period(t.Context(), grundy.PeriodOptions{})
	if err != nil || s.Status != grundy.Proved || s.Period != 12 || s.Preperiod != 71 {
		t.Fatalf("got %+v, %v", s, err)
	}
	if want := []uint16{0, 1, 2, 3, 1, 4}; !slices.Equal(s.Values[:len(want)], want) {
		t.Errorf("the values are %v", s.Values)
	}
	q, err := opened(t, "0.75").Quotient(t.Context(), 0)
	if err != nil || q.Status != grundy.Proved || len(q.Elements) != 8 || q.Period != 2 {
		t.Errorf("got %+v, %v", q, err)
	}
}

func TestAPositionIsGivenAsTheMovesPlayed(t *testing.T) {
	for _, c := range []struct{ game, from, moves, want string }{
		{"connect-four", "7 6 0 0", "44", "(7, 6, 2097152, 4194304)"},
		{"connect-four", "7 6 0 0", "column 4, column 4", "(7, 6, 2097152, 4194304)"},
		{"connect-four", "7 6 0 0", "4 4", "(7, 6, 2097152, 4194304)"},
		{"connect-four", "12 4 0 0", "11", "(12, 4, 0, 1125899906842624)"},
		{"connect-four", "4 4 0 0", "222223", "move 5 (2) is illegal: column 2 cannot be played now"},
		{"connect-four", "4 4 0 0", "12121212", "move 8 (2) is illegal: the game is over"},
		{"tictactoe", "'.........'", "b2a1", "'O...X....'"},
		{"tictactoe", "'.........'", "b2 b2", "move 2 (b2) is illegal"},
		{"examples/marbles.py", "16", "14, to 9, #1", "7"},
		{"examples/marbles.py", "16", "", "16"},
		// In a match this would pick the second move of the list.
		{"examples/marbles.py", "16", "2", "move 1 (2) is illegal: no move leads from 16 to 2"},
	} {
		rules := opened(t, c.game)
		from, err := rules.Parse(t.Context(), c.from)
		if err != nil {
			t.Fatal(err)
		}
		to, err := rules.After(t.Context(), from, c.moves)
		isRight := err == nil && to.String() == c.want || err != nil && strings.HasPrefix(err.Error(), c.want)
		if !isRight {
			t.Errorf("%s after %q: got %v, %v; want %s", c.game, c.moves, to, err, c.want)
		}
	}
}

func TestAValueNeedsAnExpressionAndObeysItsContext(t *testing.T) {
	if relation, err := grundy.Compare(t.Context(), "1", "", grundy.FormOptions{}); err == nil {
		t.Errorf("got %q", relation)
	}
	ended, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := grundy.Evaluate(ended, "domineering(6, 6)", grundy.FormOptions{}); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}
