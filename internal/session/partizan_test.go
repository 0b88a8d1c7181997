package session

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/theory/partizan"
)

func evaluated(t *testing.T, s *Session, words string) *Valued {
	t.Helper()
	v, err := s.Evaluate(ctx, position(t, s, words), true)
	if err != nil {
		t.Fatal(err)
	}
	return v
}

// randomSplitting gives rules in which each player takes their own amounts from a row, and may break it.
func randomSplitting(chance *rand.Rand) string {
	rules := "from grundy import Sum\n"
	for _, side := range game.Sides {
		rules += fmt.Sprintf("def %v(n):\n    yield from [n - k for k in (%d, %d) if k <= n]\n", side,
			1+chance.IntN(3), 2+chance.IntN(4))
		rules += fmt.Sprintf("    yield from [Sum(a, n - %d - a) for a in range(1, n - %[1]d)]\n", 1+chance.IntN(5))
	}
	return rules
}

// winningKeys gives those of the states that an answer's winning moves lead to.
func winningKeys(a *Answer) map[string]bool {
	keys := map[string]bool{}
	for _, choice := range a.Choices {
		if choice.Worth.Outcome == game.Win {
			keys[a.To(choice).Key()] = true
		}
	}
	return keys
}

func TestSumsByValuesAgreeWithASearchOfTheWhole(t *testing.T) {
	for seed := range uint64(8) {
		chance := rand.New(rand.NewPCG(seed, 0))
		rules, turn := randomSplitting(chance), game.Sides[seed%2]
		byValues := openRules(t, rules, Options{Turn: turn})
		bySearch := openRules(t, rules, Options{Turn: turn, Search: true, Evaluate: true})
		for range 6 {
			words := fmt.Sprint(chance.IntN(9), " + ", chance.IntN(7), " + ", chance.IntN(5))
			got := solved(t, byValues, position(t, byValues, words))
			want := solved(t, bySearch, position(t, bySearch, words))
			if got.Method != formsMethod || want.Method == formsMethod {
				t.Fatalf("the methods are %s and %s", got.Method, want.Method)
			}
			quick, err := bySearch.Solve(ctx, want.Position, Query{Quick: true})
			if err != nil {
				t.Fatal(err)
			}
			sameMoves := fmt.Sprint(winningKeys(got)) == fmt.Sprint(winningKeys(want))
			if got.Outcome != want.Outcome || quick.Outcome != want.Outcome || !sameMoves {
				t.Errorf("%s%s, for %v: %v by %v, want %v by %v",
					rules, words, turn, got.Outcome, winningKeys(got), want.Outcome, winningKeys(want))
			}
		}
	}
}

// Each board has enough positions to be packed: the small one for its value, and the other for a player to move.
func TestPackedKeysKeepValuesAndOutcomes(t *testing.T) {
	const small, board = "....|....|...#", "....|....|....|.###"
	forms := partizan.NewStore(1 << 30)
	opened := func(options Options) *Session {
		options.Forms = forms
		s, err := Open(ctx, "snort", options)
		if err != nil {
			t.Fatal(err)
		}
		t.Cleanup(s.Close)
		return s
	}
	wasPacked := func(s *Session) bool {
		_, details := s.Tier()
		return strings.Contains(strings.Join(details, " "), "packed into")
	}
	native, plain := opened(Options{}), opened(Options{Evaluate: true})
	if evaluated(t, native, small).Form != evaluated(t, plain, small).Form || !wasPacked(native) {
		t.Errorf("the tiers differ, or nothing was packed")
	}
	v := evaluated(t, native, board)
	for _, turn := range game.Sides {
		s := opened(Options{Turn: turn})
		a := solved(t, s, position(t, s, board))
		wins := 0
		for _, move := range v.MovesOf(turn) {
			if move.Wins {
				wins++
			}
		}
		if len(winningKeys(a)) != wins || !wasPacked(s) {
			t.Errorf("%v has %d winning moves by search, and %d by value; or nothing was packed", turn, a.Best, wins)
		}
	}
}

func TestBothRulesOfDomineeringAgree(t *testing.T) {
	s := open(t, "domineering", withTheory)
	twin, err := s.PartizanTwin(ctx)
	if err != nil {
		t.Fatal(err)
	}
	chance := rand.New(rand.NewPCG(1, 2))
	for range 40 {
		rows := make([]string, 1+chance.IntN(4))
		for range 1 + chance.IntN(5) {
			for r := range rows {
				rows[r] += string("...#"[chance.IntN(4)])
			}
		}
		picture := "'" + strings.Join(rows, "|") + "'"
		v := evaluated(t, twin, picture)
		for side, words := range map[game.Side]string{game.Left: picture, game.Right: picture + " flat"} {
			a := solved(t, s, position(t, s, words))
			moves := v.MovesOf(side)
			if wins := len(moves) > 0 && moves[0].Wins; wins != (a.Outcome == game.Win) || s.Shown(a.State) != words {
				t.Errorf("%s, shown as %s, is a %v, but not by its value", words, s.Shown(a.State), a.Outcome)
			}
		}
	}
}
