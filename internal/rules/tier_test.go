package rules

// Rules are run in one of two tiers: the evaluator, or machine code. The tests hold the evaluator against CPython and
// against known answers, and machine code against the evaluator.
//
//	tier_test.go      whole games, from testdata/games
//	snippets_test.go  small pieces of Python, from testdata/snippets.txt, at random arguments
//	programs_test.go  random pieces of Python, which grammar_test.go makes
//	effects_test.go   rules that change something as they run

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/solve"
)

var ctx = context.Background()

// literal gives the value of a Python expression.
func literal(t *testing.T, text string) eval.Value {
	t.Helper()
	module := eval.NewModule(ctx, eval.Config{})
	function, err := module.Lambda("test", text, nil, nil)
	if err != nil {
		t.Fatal(err)
	}
	value, err := module.Call(function)
	if err != nil {
		t.Fatal(err)
	}
	return value
}

// solvedCase is a start of a sample game, with its known answers. The game NAME.py has its cases in NAME.json.
type solvedCase struct {
	Args   string            // start's arguments, as a Python tuple
	Set    map[string]string // globals to replace, with Python expressions
	Misere bool
	Expect map[string]any // by the names of the fields of solve's JSON
}

// eachCase runs a test on each case of each sample game, with a subtest for each game.
func eachCase(t *testing.T, test func(t *testing.T, c solvedCase, g *Game, start State)) {
	const leastGames = 50
	paths, err := filepath.Glob("testdata/games/*.json")
	if err != nil || len(paths) < leastGames {
		t.Fatal("the sample games are missing")
	}
	for i, casesPath := range paths {
		if testing.Short() && i%5 != 0 {
			continue
		}
		rulesPath := strings.TrimSuffix(casesPath, ".json") + ".py"
		t.Run(filepath.Base(rulesPath), func(t *testing.T) {
			for _, c := range readCases(t, casesPath) {
				g, start := c.load(t, rulesPath)
				test(t, c, g, start)
				g.Close()
			}
		})
	}
}

func readCases(t *testing.T, path string) []solvedCase {
	t.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	var file struct{ Cases []solvedCase }
	if err := json.Unmarshal(text, &file); err != nil {
		t.Fatal(err)
	}
	return file.Cases
}

// load gives the case's game, which the caller closes, and its start.
func (c solvedCase) load(t *testing.T, rulesPath string) (*Game, State) {
	t.Helper()
	source, err := os.ReadFile(rulesPath)
	if err != nil {
		t.Fatal(err)
	}
	options := Options{Misere: c.Misere, Set: map[string]eval.Value{}}
	for name, text := range c.Set {
		options.Set[name] = literal(t, text)
	}
	f, err := Load(ctx, rulesPath, source, options)
	if err != nil {
		t.Fatal(err)
	}
	f, start, err := f.Start(ctx, literal(t, c.Args).Items())
	if err != nil {
		t.Fatal(err)
	}
	g, err := f.Game(ctx, []State{start}, nil)
	if err != nil {
		t.Fatal(err)
	}
	return g, start
}

// checkAnswers solves the case and compares the known answers. It returns how many positions were solved.
func (c solvedCase) checkAnswers(t *testing.T, g *Game, start State, threads int) int64 {
	solver := solve.New(g, game.Limits{Threads: threads})
	defer solver.Close()
	values, err := solver.Solve(ctx, []game.State{g.Encode(start)})
	if err != nil {
		t.Fatal(err)
	}
	value := values[0]
	got := map[string]any{
		"outcome":    value.Outcome,
		"grundy":     value.Grundy,
		"remoteness": value.Remoteness,
		"score":      value.Score,
		"positions":  solver.Positions(),
	}
	for field, want := range c.Expect {
		if number, ok := want.(float64); ok { // as JSON's numbers are read, which would be printed with exponents
			want = int64(number)
		}
		if fmt.Sprint(got[field]) != fmt.Sprint(want) {
			t.Errorf("%s on %d threads: %s is %v, want %v", c.Args, threads, field, got[field], want)
		}
	}
	return solver.Positions()
}

func TestKnownAnswersWithAnyThreads(t *testing.T) {
	eachCase(t, func(t *testing.T, c solvedCase, g *Game, start State) {
		onOne := c.checkAnswers(t, g, start, 1)
		onFour := c.checkAnswers(t, g, start, 4)
		if onOne != onFour {
			t.Errorf("%s: one thread solved %d positions, and four solved %d", c.Args, onOne, onFour)
		}
	})
}

// expansionText describes a position's moves, or the error in listing them, in a text that is the same for two
// expanders that agree. It also gives the positions that the moves lead to.
func expansionText(e game.Expander, p game.Position) (text string, next []game.Position) {
	var out game.Expansion
	if err := e.Expand(ctx, []game.Position{p}, &out); err != nil {
		return err.Error(), nil
	}
	// The tiers may go through a set in different orders, so the moves are sorted, and so are the parts of each.
	var moves []string
	for _, move := range out.Moves(0) {
		slices.SortFunc(move.To, slices.Compare)
		moves = append(moves, fmt.Sprint(move))
		for _, part := range move.To {
			next = append(next, slices.Clone(part))
		}
	}
	slices.Sort(moves)
	node := out.Nodes[0]
	return fmt.Sprint(node.Final, node.Points, moves), next
}

// compareTiersInPlay goes depth first from the start, and compares the tiers' moves at the positions that it meets.
func compareTiersInPlay(t *testing.T, g *Game, start State) {
	const mostPositions = 300
	native, err := g.NewExpander(ctx)
	if err != nil {
		t.Fatal(err)
	}
	reference := &evaluator{Game: g}
	for _, p := range positionsInPlay(g, start, mostPositions) {
		want, _ := expansionText(reference, p)
		if got, _ := expansionText(native, p); got != want {
			t.Fatalf("at %s:\n got %s\nwant %s", g.Describe(p), got, want)
		}
	}
}

func TestTiersAgreeOnEveryGame(t *testing.T) {
	// Where machine code leaves the work to the evaluator, the tiers agree trivially. So few games may do that.
	const mostEvaluated = 8
	evaluated := map[string]bool{}
	eachCase(t, func(t *testing.T, c solvedCase, g *Game, start State) {
		compareTiersInPlay(t, g, start)
		if name, details := g.Tier(); name != "native" || g.evaluated.Load() > 0 {
			evaluated[t.Name()] = true
			t.Log(c.Args, details)
		}
	})
	if len(evaluated) > mostEvaluated {
		t.Errorf("%d games need the evaluator: %v", len(evaluated), evaluated)
	}
}
