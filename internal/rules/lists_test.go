package rules

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/rules/shape"
	"github.com/grundy-dev/grundy/internal/solve"
)

// settledGame solves the start of a file, again and again if its form changes, as a session does.
// It describes the answer as the first line of a file in testdata/lists does.
func settledGame(t *testing.T, path string, options Options) (g *Game, start State, answer string) {
	t.Helper()
	f, start := startOfFile(t, path, options)
	for {
		g, err := f.Game(ctx, []State{start}, nil)
		if err != nil {
			t.Fatal(err)
		}
		t.Cleanup(g.Close)
		solver := solve.New(g, game.Limits{Threads: 2})
		t.Cleanup(solver.Close)
		values, err := solver.Solve(ctx, []game.State{g.Encode(start)})
		if errors.Is(err, ErrFormChanged) {
			continue
		}
		if err != nil {
			t.Fatal(err)
		}
		gets := "lists"
		if f.Form() == nil {
			gets = "tuples"
		}
		return g, start, fmt.Sprintf("# gets %s: %v over %d positions", gets, values[0].Outcome, solver.Positions())
	}
}

func startOfFile(t *testing.T, path string, options Options) (*File, State) {
	t.Helper()
	source, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	f, err := Load(ctx, path, source, options)
	if err != nil {
		t.Fatal(err)
	}
	f, start, err := f.Start(ctx, nil)
	if err != nil {
		t.Fatal(err)
	}
	return f, start
}

// Each file gives lists or sets in its positions. Its first line has the answer of a brute force under CPython,
// which hands the rules either copies of what they gave, or tuples.
func TestRulesGetTheFormThatTheyCountOn(t *testing.T) {
	// Machine code refuses these, or gives up at some of their positions.
	notCompiled := []string{"in_a_dict.py", "mixed_and_changed.py", "tree.py"}
	partlyCompiled := []string{"compared_late.py", "swallowed.py"}
	paths, _ := filepath.Glob("testdata/lists/*.py")
	if len(paths) == 0 {
		t.Fatal("the games are missing")
	}
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) {
			source, err := os.ReadFile(path)
			if err != nil {
				t.Fatal(err)
			}
			want, _, _ := strings.Cut(string(source), "\n")
			if _, _, got := settledGame(t, path, Options{Evaluate: true}); got != want {
				t.Errorf("the evaluator gives %q, want %q", got, want)
			}
			g, start, got := settledGame(t, path, Options{})
			if got != want {
				t.Errorf("machine code gives %q, want %q", got, want)
			}
			if slices.Contains(notCompiled, filepath.Base(path)) {
				return
			}
			compareTiersInPlay(t, g, start)
			gaveUp := g.evaluated.Load() > 0 && !slices.Contains(partlyCompiled, filepath.Base(path))
			if name, details := g.Tier(); name != "native" || gaveUp {
				t.Errorf("the tier is %s: %v", name, details)
			}
			const mostPositions, firstSample = 200, 8
			positions := positionsInPlay(g, start, mostPositions)
			sample := positions[:min(len(positions), firstSample)]
			if err := compareKeyed(g, sample, positions, new(keyedTally)); err != nil {
				t.Error(err)
			}
		})
	}
}

// The snippets are written for a tuple, so with a list some only raise errors. The tiers must agree on the rest.
func TestTiersAgreeOnSnippetsThatGetAList(t *testing.T) {
	limits := game.Limits{CallTimeout: 100 * time.Millisecond, Memory: 64 << 20}
	changes := []string{"", "xs.reverse()", "xs.append(a)", "if xs: xs[-1] = b"}
	tried, agreed := 0, 0
	for i, body := range snippetBodies(t) {
		if !strings.Contains(body, "xs") || testing.Short() && i%10 != 0 {
			continue
		}
		chance := rand.New(rand.NewPCG(uint64(i), snippetStream))
		body = oneIndent + pick(chance, changes) + "\n" + body
		f, err := loadSnippet(body, limits)
		if err != nil {
			t.Fatal(err)
		}
		f.choice.form.Store(shape.TupleForm(nil, nil, shape.MutableForm(1), nil, nil))
		f.choice.trials = mostTrials
		err = compareTiers(f, chance, chance.IntN(2) == 0)
		if errors.Is(err, errTiersDisagree) {
			t.Errorf("%s\n%.600v", body, err)
		}
		tried++
		if err == nil {
			agreed++
		}
	}
	if agreed < tried/2 {
		t.Errorf("only %d of %d ran natively", agreed, tried)
	}
}
