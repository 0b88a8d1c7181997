package builtin

import (
	"context"
	"errors"
	"fmt"
	"math/big"
	"slices"
	"strings"
	"testing"

	"github.com/grundy-dev/grundy/games"
	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/rules"
)

// These are small cases that can be checked by hand. internal/session/theory_test.go holds each theory against search.

func load(t *testing.T, name string, options rules.Options) *Theory {
	t.Helper()
	file, err := rules.Load(context.Background(), name+".py", games.Source(name), options)
	if err != nil {
		t.Fatal(err)
	}
	return For(name, file, game.Limits{Memory: 1 << 30})
}

func text(s string) Position { return Position{eval.Str(s)} }

// integers makes a position of them.
var integers = choice

func TestValuesAndWinningMoves(t *testing.T) {
	const quintillion = 1e18
	huge := big.NewInt(quintillion)
	for _, c := range []struct {
		game     string
		misere   bool
		position Position
		outcome  game.Outcome
		moves    string // all that Best gives
	}{
		{"nim", false, integers(3, 4, 5), game.Win, "[2 1]"},
		{"nim", false, integers(huge, huge), game.Loss, ""},
		{"nim", true, integers(1, 1, 5), game.Win, "[4 3]"},
		{"nim", true, integers(1, 1, 1), game.Loss, ""},
		{"staircase-nim", false, integers(1, 4, 2, 5), game.Win, "[1 2] [1 3]"},
		{"turning-turtles", false, text("THH"), game.Win, "[3 2]"},
		{"bash", false, integers(21, 3), game.Win, "[1]"},
		{"bash", true, integers(21, 3), game.Loss, ""},
		{"moores-nim", false, integers(5, 5, 5), game.Loss, ""},
		{"laskers-nim", false, integers(3), game.Win, "[3 0]"},
		{"redistribute", false, integers(2, 7, 7, 2), game.Loss, ""},
		{"wythoff", false, integers(3, 5), game.Loss, ""},
		{"wythoff", false, integers(2, 2), game.Win, "[1 0] [0 1] [2 2]"},
		{"queen", false, integers(4, 6), game.Loss, ""},
		{"fibonacci-nim", false, integers(20, 19), game.Win, "[2]"},
		{"euclid", false, integers(34, 12), game.Win, "[24]"},
		{"multiplication", false, integers(1, 18), game.Loss, ""},
		{"deleting-divisors", false, integers(12), game.Win, "[3]"},
		{"integer-game", false, text("133"), game.Win, "[1]"},
		{"digital-deletions", false, text("1"), game.Loss, ""},
		{"chomp", false, integers(5, 2), game.Win, "[1 4]"},
		{"cram", false, integers(2, 2, 0b11_0_11), game.Loss, ""},
		{"kayles", false, integers(5), game.Win, "[1 2]"},
		{"die-tipping", false, integers(0, 1), game.Loss, ""},
		{"game-of-sum", false, integers(4, -10, -20, 7), game.Win, "[1 0]"},
	} {
		t.Run(c.game, func(t *testing.T) {
			theory := load(t, c.game, rules.Options{Misere: c.misere})
			if theory.Work(c.position) == Outside {
				t.Fatal("the theory does not cover the position")
			}
			value, err := theory.Value(context.Background(), c.position)
			if err != nil || value.Outcome != c.outcome {
				t.Errorf("got %v and %v, want %v", value.Outcome, err, c.outcome)
			}
			if got := winningMoves(theory, c.position); got != c.moves {
				t.Errorf("the moves are %q, not %q", got, c.moves)
			}
		})
	}
}

func winningMoves(theory *Theory, p Position) string {
	if theory.Best == nil {
		return ""
	}
	var moves []string
	for c := range theory.Best(p, zero) {
		moves = append(moves, fmt.Sprint(numbersOf(c)))
	}
	return strings.Join(moves, " ")
}

func TestEveryTheoryIsOfAGameAndHoldsByDefault(t *testing.T) {
	for name := range theories {
		if !slices.Contains(games.Names(), name) || load(t, name, rules.Options{}) == nil {
			t.Errorf("%s has no theory", name)
		}
	}
}

func TestSettingsOutsideTheConditions(t *testing.T) {
	for name, options := range map[string]rules.Options{
		"wythoff":    {Misere: true},
		"kayles":     {Misere: true},
		"moores-nim": {Set: map[string]eval.Value{"k": eval.Int(0)}},
	} {
		if load(t, name, options) != nil {
			t.Errorf("%s has a theory with %+v", name, options)
		}
	}
}

func TestPositionsOutsideTheConditions(t *testing.T) {
	for name, p := range map[string]Position{
		"nim":               integers(3, -1),
		"bash":              integers(5, 0),
		"queen":             integers(0, 4),
		"chomp":             integers(5, 4, 3),
		"cram":              integers(2, 2, 0b11_1_11),
		"digital-deletions": text("12345678"),
		"turning-turtles":   text("HxT"),
	} {
		if load(t, name, rules.Options{}).Work(p) != Outside {
			t.Errorf("the theory of %s takes a position that it does not cover", name)
		}
	}
}

func TestWithinStopsWhenTheContextEnds(t *testing.T) {
	theory := load(t, "fibonacci-nim", rules.Options{})
	ctx, cancel := context.WithCancel(context.Background())
	cancel()
	err := theory.Within(ctx, func() error {
		theory.Reason(integers(1000, 999))
		return nil
	})
	if !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}
