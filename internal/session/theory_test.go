package session

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/grundy-dev/grundy/games"
	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/rules/input"
)

var ctx = context.Background()

// open takes a game's name, and then settings and --misere.
func open(t *testing.T, spec string, search bool) *Session {
	t.Helper()
	words, options := strings.Fields(spec), Options{Search: search}
	for _, word := range words[1:] {
		if word == "--misere" {
			options.Misere = true
		} else {
			options.Set = append(options.Set, word)
		}
	}
	s, err := Open(ctx, words[0], options)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(s.Close)
	return s
}

func position(t *testing.T, s *Session, text string) Position {
	t.Helper()
	p, err := s.Position(ctx, input.Fields(text), false)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func solved(t *testing.T, s *Session, p Position) *Answer {
	t.Helper()
	a, err := s.Solve(ctx, p, Query{Best: 1 << 20})
	if err != nil {
		t.Fatalf("%s: %v", s.Rules.Text(p.State), err)
	}
	return a
}

// Each game's positions are those that can be reached from some starts.
var theoryTrials = map[string][]string{
	"subtraction": {"700", "9 + 12"}, "subtraction --misere": {"700"}, "subtraction takes=1,2": {"600"}, "subtraction takes=1,3,4 --misere": {"600"},
	"subtraction takes=2,5,7,11": {"900"}, "no-repeat": {"400 3"}, "no-repeat --misere rows=4": {"400 1"}, "die-tipping": {"400 2"}, "die-tipping --misere": {"400 2"},
	"bash": {"30 1", "30 4", "7 3 + 9 5"}, "bash --misere": {"30 1", "30 4"}, "nim": {"3 4 5 7", "2 3 + 5"}, "nim --misere": {"3 4 5 2", "1 1 1 1 4"},
	"staircase-nim": {"2 3 1 3", "1 2 3 + 3"}, "moores-nim": {"3 4 5 2"}, "moores-nim k=3": {"2 3 2 3 1"}, "moores-nim k=1": {"5 6 7"},
	"laskers-nim": {"9", "3 4 + 2"}, "turning-turtles": {"HHHHHHHH", "HTH + THHH"}, "wythoff": {"40 30"}, "queen": {"20 25"},
	"fibonacci-nim": {"60"}, "euclid": {"34 12", "89 55", "60 60", "100 7", "97 41", "5 64"},
	"multiplication": {"1", "162", "163", "5833"}, "multiplication strict=True": {"9", "18", "324"},
	"deleting-divisors": {"512", "1024", "999", "1000"}, "integer-game": {"12345690", "771", "3330"}, "digital-deletions": {"9939", "00100"},
	"redistribute": {"2 3 4 4", "1 2 2 3 1"}, "game-of-sum": {"4 -10 -20 7 0 3 -2 8 8 -9 1 5", "-1 -2 -3"},
	"pick-and-cut": {"3 5 1 4 7 0 0 9 2 2 8 1 6", "1 1 1 1 1 1 1", "9 0 0 0 9 0 1 30 2"}, "palindrome": {"0000000", "00000000", "0100110"},
	"kayles": {"14", "5 9"}, "dawsons-chess": {"22", "7 8"}, "grundys-game": {"16"}, "subtract-a-square": {"300", "9 + 20"}, "subtract-a-square --misere": {"300"},
	"octal": {"12"}, "octal code=4.07": {"11"}, "octal code=0.3f": {"11"}, "octal code=0.3102 --misere": {"40"}, "octal code=0.3102": {"40"},
	"chomp": {"2 9", "4 4", "5 2"}, "cram": {"2 4", "3 4", "4 4", "1 6", "3 3"},
}

func TestTheoriesAgainstSearch(t *testing.T) {
	tried := map[string]bool{}
	for spec, starts := range theoryTrials {
		t.Run(spec, func(t *testing.T) {
			plain, clever := open(t, spec, true), open(t, spec, false)
			clever.AlwaysTheory = true
			var todo []Position
			for _, start := range starts {
				todo = append(todo, position(t, plain, start))
			}
			seen, checked := map[string]bool{}, 0
			for ; len(todo) > 0 && len(seen) < 1500; todo = todo[1:] {
				if seen[todo[0].State.Key()] {
					continue
				}
				want := solved(t, plain, todo[0])
				for _, c := range want.Choices {
					todo = append(todo, Position{State: want.To(c)})
				}
				seen[want.State.Key()] = true
				if got := solved(t, clever, want.Position); got.ByTheory {
					checked++
					if disagreement(got, want) != "" {
						t.Fatalf("at %s: %s", plain.Rules.Text(want.State), disagreement(got, want))
					}
				}
			}
			tried[plain.Name] = true
			if checked < 20 {
				t.Errorf("the theory took only %d positions", checked)
			}
		})
	}
	for _, name := range games.Names() {
		if open(t, name, false).Theory(nil) != nil && !tried[name] {
			t.Errorf("the theory of %s is not tried", name)
		}
	}
}

func disagreement(got, want *Answer) string {
	for _, of := range []game.Measure{game.OutcomeMeasure, game.GrundyMeasure, game.RemotenessMeasure, game.ScoreMeasure} {
		if n := got.Number(of); n != nil && fmt.Sprint(n) != fmt.Sprint(want.Number(of)) {
			return fmt.Sprintf("the %s is %v, and by search %v", of, n, want.Number(of))
		}
	}
	lost := want.Outcome == game.Loss && want.Score == nil
	if got.Over() != want.Over() || (got.Best == 0) != (want.Best == 0) || !lost && got.BestCount != game.None && got.BestCount != want.BestCount {
		return fmt.Sprintf("there are %d best moves of %d, and by search %d", got.Best, got.BestCount, want.BestCount)
	}
	for _, c := range got.Choices[:got.Best] {
		i := slices.IndexFunc(want.Choices, func(other Choice) bool { return want.To(other).Key() == got.To(c).Key() && other.Label == c.Label })
		if i < 0 || i >= want.Best && !lost {
			return "by search, this is not a best move: " + c.Label
		}
	}
	return ""
}

// The built-in games have the rules of the samples of the same names, whose answers are known.
func TestBuiltInGamesGiveKnownAnswers(t *testing.T) {
	found := 0
	for _, name := range games.Names() {
		text, err := os.ReadFile(filepath.Join("../rules/testdata/games", strings.ReplaceAll(strings.Replace(name, "calendar", "calendar-game", 1), "-", "_")+".json"))
		if err != nil {
			continue
		}
		var spec struct {
			Cases []struct {
				Args   string
				Set    map[string]string
				Misere bool
				Expect map[string]json.RawMessage
			}
		}
		if err := json.Unmarshal(text, &spec); err != nil {
			t.Fatal(name, err)
		}
		for _, c := range spec.Cases {
			words := name + map[bool]string{true: " --misere"}[c.Misere]
			for parameter, value := range c.Set {
				words += " " + parameter + "=" + strings.ReplaceAll(value, " ", "")
			}
			s, typed := open(t, words, false), strings.TrimSuffix(c.Args[1:len(c.Args)-1], ",")
			a := solved(t, s, position(t, s, typed))
			got := map[string]any{"outcome": `"` + a.Outcome.String() + `"`, "grundy": a.Grundy, "remoteness": a.Remoteness, "score": a.Score, "positions": a.Positions}
			for field, want := range c.Expect {
				found++
				if fmt.Sprint(got[field]) != string(want) {
					t.Errorf("%s %s: the %s is %v, not %s", words, c.Args, field, got[field], want)
				}
			}
		}
	}
	if found < 200 {
		t.Errorf("only %d answers were checked", found)
	}
}

// These are published: by Tromp for Connect Four, by Beling for Cram, and in Winning Ways for Domineering.
func TestBoardGames(t *testing.T) {
	for _, c := range []struct{ game, start, want string }{
		{"connect-four", "4 4", "draw -1 161029"}, {"tictactoe", "", "draw -1 5478"}, {"cram", "3 6", "win 4"}, {"cram", "4 5", "win 2"}, {"cram", "3 3", "loss 0"},
		{"domineering", "3 3", "win"}, {"domineering", "4 4", "win"}, {"domineering", "5 5", "loss"}, {"hex", "3", "win"}, {"kayles --misere", "12", "loss"},
	} {
		s := open(t, c.game, true)
		if a := solved(t, s, position(t, s, c.start)); !strings.HasPrefix(fmt.Sprint(a.Outcome, " ", a.Grundy, " ", a.Positions), c.want) {
			t.Errorf("%s %s: got %v from %d positions, want %s", c.game, c.start, a.Value, a.Positions, c.want)
		}
	}
	if s := open(t, "chomp", true); solved(t, s, position(t, s, "8 10")).Best != 2 {
		t.Error("Chomp on 8 by 10 has two winning moves")
	}
}

func TestTheoriesGiveWay(t *testing.T) {
	for spec, start := range map[string]string{"wythoff --misere": "2 2", "subtraction takes=0,2": "5", "pick-and-cut": "3 -1 4", "moores-nim k=0": "1"} {
		s := open(t, spec, false)
		s.AlwaysTheory = true
		if solved(t, s, position(t, s, start)).ByTheory {
			t.Errorf("%s %s was answered by a theory that does not hold", spec, start)
		}
	}
}
