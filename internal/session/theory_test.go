package session

import (
	"fmt"
	"slices"
	"testing"

	"github.com/grundy-dev/grundy/games"
	"github.com/grundy-dev/grundy/internal/game"
)

// theoryTrials has some starts for each game that has a theory. The theory is tried wherever play leads from them.
var theoryTrials = map[string][]string{
	"bash":                             {"30 1", "30 4", "7 3 + 9 5"},
	"bash --misere":                    {"30 1", "30 4"},
	"chomp":                            {"2 9", "4 4", "5 2"},
	"cram":                             {"2 4", "3 4", "4 4", "1 6", "3 3"},
	"dawsons-chess":                    {"22", "7 8"},
	"deleting-divisors":                {"512", "1024", "999", "1000"},
	"die-tipping":                      {"400 2"},
	"die-tipping --misere":             {"400 2"},
	"digital-deletions":                {"9939", "00100"},
	"euclid":                           {"34 12", "89 55", "60 60", "100 7", "97 41", "5 64"},
	"fibonacci-nim":                    {"60"},
	"game-of-sum":                      {"4 -10 -20 7 0 3 -2 8 8 -9 1 5", "-1 -2 -3"},
	"grundys-game":                     {"16"},
	"integer-game":                     {"12345690", "771", "3330"},
	"kayles":                           {"14", "5 9"},
	"laskers-nim":                      {"9", "3 4 + 2"},
	"moores-nim":                       {"3 4 5 2"},
	"moores-nim k=1":                   {"5 6 7"},
	"moores-nim k=3":                   {"2 3 2 3 1"},
	"multiplication":                   {"1", "162", "163", "5833"},
	"multiplication strict=True":       {"9", "18", "324"},
	"nim":                              {"3 4 5 7", "2 3 + 5"},
	"nim --misere":                     {"3 4 5 2", "1 1 1 1 4"},
	"no-repeat":                        {"400 3"},
	"no-repeat --misere rows=4":        {"400 1"},
	"octal":                            {"12"},
	"octal code=0.3102":                {"40"},
	"octal code=0.3102 --misere":       {"40"},
	"octal code=0.3f":                  {"11"},
	"octal code=4.07":                  {"11"},
	"palindrome":                       {"0000000", "00000000", "0100110"},
	"pick-and-cut":                     {"3 5 1 4 7 0 0 9 2 2 8 1 6", "1 1 1 1 1 1 1", "9 0 0 0 9 0 1 30 2"},
	"queen":                            {"20 25"},
	"redistribute":                     {"2 3 4 4", "1 2 2 3 1"},
	"staircase-nim":                    {"2 3 1 3", "1 2 3 + 3"},
	"subtract-a-square":                {"300", "9 + 20"},
	"subtract-a-square --misere":       {"300"},
	"subtraction":                      {"700", "9 + 12"},
	"subtraction --misere":             {"700"},
	"subtraction takes=1,2":            {"600"},
	"subtraction takes=1,3,4 --misere": {"600"},
	"subtraction takes=2,5,7,11":       {"900"},
	"turning-turtles":                  {"HHHHHHHH", "HTH + THHH"},
	"wythoff":                          {"40 30"},
}

func TestTheoriesAgainstSearch(t *testing.T) {
	for spec, starts := range theoryTrials {
		t.Run(spec, func(t *testing.T) { compareTheoryWithSearch(t, spec, starts) })
	}
}

func TestEveryTheoryHasATrial(t *testing.T) {
	tried := map[string]bool{}
	for spec := range theoryTrials {
		tried[open(t, spec, searchOnly).Name] = true
	}
	for _, name := range games.Names() {
		if open(t, name, withTheory).Theory(nil) != nil && !tried[name] {
			t.Errorf("the theory of %s is not tried", name)
		}
	}
}

// compareTheoryWithSearch goes breadth first from the starts, and solves each position in both ways.
func compareTheoryWithSearch(t *testing.T, spec string, starts []string) {
	const mostPositions, leastByTheory = 1500, 20
	bySearch := open(t, spec, searchOnly)
	byTheory := open(t, spec, withTheory)
	byTheory.AlwaysTheory = true // or it would leave positions as small as these to a search

	var queue []Position
	for _, start := range starts {
		queue = append(queue, position(t, bySearch, start))
	}
	seen := map[string]bool{}
	compared := 0
	for len(queue) > 0 && len(seen) < mostPositions {
		p := queue[0]
		queue = queue[1:]
		if seen[p.State.Key()] {
			continue
		}
		seen[p.State.Key()] = true

		want := solved(t, bySearch, p)
		for _, choice := range want.Choices {
			queue = append(queue, Position{State: want.To(choice)})
		}
		got := solved(t, byTheory, p)
		if !got.ByTheory {
			continue
		}
		compared++
		if err := compareAnswers(got, want); err != nil {
			t.Fatalf("at %s: %v", bySearch.Rules.Text(p.State), err)
		}
	}
	if compared < leastByTheory {
		t.Errorf("the theory took only %d positions", compared)
	}
}

// compareAnswers says where a theory's answer differs from a search's. A theory may say less than a search.
func compareAnswers(got, want *Answer) error {
	measures := []game.Measure{game.OutcomeMeasure, game.GrundyMeasure, game.RemotenessMeasure, game.ScoreMeasure}
	for _, of := range measures {
		if n := got.Number(of); n != nil && fmt.Sprint(n) != fmt.Sprint(want.Number(of)) {
			return fmt.Errorf("the %s is %v, and by search %v", of, n, want.Number(of))
		}
	}
	if got.Over() != want.Over() {
		return fmt.Errorf("that the game is over is %v, and by search %v", got.Over(), want.Over())
	}

	// From a lost position a search prefers the moves that hold out longest, but a theory may give any.
	anyMoveWillDo := want.Outcome == game.Loss && want.Score == nil
	onlyOneHasAMove := (got.Best == 0) != (want.Best == 0)
	countsDiffer := got.BestCount != game.None && got.BestCount != want.BestCount
	if onlyOneHasAMove || (countsDiffer && !anyMoveWillDo) {
		return fmt.Errorf("there are %d best moves of %d, and by search %d", got.Best, got.BestCount, want.BestCount)
	}

	acceptable := want.Choices[:want.Best]
	if anyMoveWillDo {
		acceptable = want.Choices
	}
	for _, choice := range got.Choices[:got.Best] {
		isSame := func(other Choice) bool {
			return other.Label == choice.Label && want.To(other).Key() == got.To(choice).Key()
		}
		if !slices.ContainsFunc(acceptable, isSame) {
			return fmt.Errorf("by search, this is not a best move: %s", choice.Label)
		}
	}
	return nil
}

// Each of these has a setting or a position that its game's theorem does not cover.
func TestTheoriesGiveWay(t *testing.T) {
	for spec, start := range map[string]string{
		"wythoff --misere":      "2 2",
		"subtraction takes=0,2": "5",
		"pick-and-cut":          "3 -1 4",
		"moores-nim k=0":        "1",
	} {
		s := open(t, spec, withTheory)
		s.AlwaysTheory = true
		if solved(t, s, position(t, s, start)).ByTheory {
			t.Errorf("%s %s was answered by a theory that does not hold", spec, start)
		}
	}
}
