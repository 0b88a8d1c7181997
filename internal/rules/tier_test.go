package rules

import (
	"context"
	"encoding/json"
	"fmt"
	"math/rand/v2"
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

func literal(t *testing.T, text string) eval.Value {
	t.Helper()
	module := eval.NewModule(ctx, eval.Config{})
	fn, err := module.Lambda("test", text, nil, nil)
	if err != nil {
		t.Fatal(err)
	}
	v, err := module.Call(fn)
	if err != nil {
		t.Fatal(err)
	}
	return v
}

type solvedCase struct {
	Args   string
	Set    map[string]string
	Misere bool
	Expect map[string]any
}

// eachCase loads each case of each sample game.
func eachCase(t *testing.T, test func(t *testing.T, c solvedCase, g *Game, start State)) {
	paths, _ := filepath.Glob("testdata/games/*.json")
	if len(paths) < 50 {
		t.Fatal("the sample games are missing")
	}
	for i, path := range paths {
		if testing.Short() && i%5 != 0 {
			continue
		}
		name := strings.TrimSuffix(path, ".json") + ".py"
		var spec struct{ Cases []solvedCase }
		text, _ := os.ReadFile(path)
		source, _ := os.ReadFile(name)
		if err := json.Unmarshal(text, &spec); err != nil {
			t.Fatal(err)
		}
		t.Run(filepath.Base(name), func(t *testing.T) {
			for _, c := range spec.Cases {
				options := Options{Misere: c.Misere, Set: map[string]eval.Value{}}
				for name, text := range c.Set {
					options.Set[name] = literal(t, text)
				}
				f, err := Load(ctx, name, source, options)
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
				test(t, c, g, start)
				g.Close()
			}
		})
	}
}

func TestKnownAnswersWithAnyThreads(t *testing.T) {
	eachCase(t, func(t *testing.T, c solvedCase, g *Game, start State) {
		var counts []int64
		for _, threads := range []int{1, 4} {
			solver := solve.New(g, game.Limits{Threads: threads})
			values, err := solver.Solve(ctx, []game.State{g.Encode(start)})
			if err != nil {
				t.Fatal(err)
			}
			v := values[0]
			got := map[string]any{"outcome": v.Outcome, "grundy": v.Grundy, "remoteness": v.Remoteness, "score": v.Score, "positions": solver.Positions()}
			for field, want := range c.Expect {
				if n, ok := want.(float64); ok {
					want = int64(n)
				}
				if fmt.Sprint(got[field]) != fmt.Sprint(want) {
					t.Errorf("%s on %d threads: %s is %v, want %v", c.Args, threads, field, got[field], want)
				}
			}
			counts = append(counts, solver.Positions())
			solver.Close()
		}
		if counts[0] != counts[1] {
			t.Errorf("%s: the counts of positions are %v", c.Args, counts)
		}
	})
}

// expansionText is the same for two expanders that agree. Sets may come in any order, so moves may too.
func expansionText(e game.Expander, p game.Position) (string, []game.Position) {
	var out game.Expansion
	if err := e.Expand(ctx, []game.Position{p}, &out); err != nil {
		return err.Error(), nil
	}
	var moves []string
	var next []game.Position
	for _, move := range out.Moves(0) {
		slices.SortFunc(move.To, slices.Compare)
		moves = append(moves, fmt.Sprint(move))
		for _, part := range move.To {
			next = append(next, slices.Clone(part))
		}
	}
	slices.Sort(moves)
	return fmt.Sprint(out.Nodes[0].Final, out.Nodes[0].Points, moves), next
}

func TestTiersAgreeOnEveryGame(t *testing.T) {
	evaluated := map[string]bool{}
	eachCase(t, func(t *testing.T, c solvedCase, g *Game, start State) {
		fast, _ := g.NewExpander(ctx)
		slow, seen := &evaluator{Game: g}, map[string]bool{}
		for todo := g.Encode(start); len(todo) > 0 && len(seen) < 300; {
			p := todo[len(todo)-1]
			todo = todo[:len(todo)-1]
			if seen[fmt.Sprint(p)] {
				continue
			}
			want, next := expansionText(slow, p)
			if got, _ := expansionText(fast, p); got != want {
				t.Fatalf("at %s:\n got %s\nwant %s", g.Describe(p), got, want)
			}
			todo, seen[fmt.Sprint(p)] = append(todo, next...), true
		}
		if name, details := g.Tier(); name != "native" || g.evaluated.Load() > 0 {
			evaluated[t.Name()] = true
			t.Log(c.Args, details)
		}
	})
	if len(evaluated) > 8 {
		t.Errorf("%d games need the evaluator: %v", len(evaluated), evaluated)
	}
}

const snippetPrelude = `
from math import *
from itertools import *
from functools import reduce, cache
from bisect import *
import operator
from grundy import *
TABLE = [[1, 2], [], [3, 4, 5]]
NAMES = {"a": 1, "ab": -2, "": 0, "b0": 7}
PRIMES = {2, 3, 5, 7, 11, 13}
LONG = tuple(range(0, 60, 3))

@cache
def helper(x, y=2, *rest):
    if x > y:
        return x - y
    return len(rest)

mv = Move

@cache
def below(n):
    return [n - k for k in (1, 2) if k <= n]

def note(log, x):
    log.append(x)
    return len(log)

def name(log, x):
    return "n" + str(note(log, x))

def evens(items):
    for item in items:
        if item == 7:
            return
        if item % 2 == 0:
            yield item
    yield -1

def moves(a, b, xs, s, out):
    if out is not None:
        return
    for value in snippet(a, b, xs, s):
        yield 0, 0, (), "", value

def snippet(a, b, xs, s):
`

func randomArguments(chance *rand.Rand, fixed bool) []eval.Value {
	edges := []int64{1<<31 - 1, 1 << 31, 1<<32 + 1, 3037000500, 1 << 53, 1 << 62, 1<<63 - 1, -1<<63 + 1, 63, 64, 999999999}
	style := chance.IntN(4)
	number := func() eval.Value {
		if style == 3 && chance.IntN(2) == 0 {
			return eval.Int(edges[chance.IntN(len(edges))] * (1 - 2*chance.Int64N(2)))
		}
		return eval.Int(chance.Int64N(9) - int64(style/2*4))
	}
	xs, text := make([]eval.Value, []int{0, 1, 2, 3, 4, 5, 6, 40}[chance.IntN(8)]), ""
	if fixed {
		xs = make([]eval.Value, 4)
	}
	for i := range xs {
		xs[i] = number()
	}
	for alphabet, n := []string{"ab", "0123", "ab0é"}[chance.IntN(3)], chance.IntN(6); n > 0; n-- {
		text += string([]rune(alphabet)[chance.IntN(len([]rune(alphabet)))])
	}
	return []eval.Value{number(), number(), eval.Tuple(xs...), eval.Str(text), eval.None}
}

// Each snippet is an expression, or a body that yields, over two ints, a tuple and a string.
func snippets() (bodies []string) {
	text, _ := os.ReadFile("testdata/snippets.txt")
	blocks := strings.Split(strings.TrimSpace(string(text)), "\n\n")
	for _, snippet := range append(strings.Split(blocks[0], "\n"), blocks[1:]...) {
		if !strings.Contains(snippet, "yield") {
			snippet = "yield " + snippet
		}
		bodies = append(bodies, "    "+strings.ReplaceAll(snippet, "\n", "\n    "))
	}
	return bodies
}

func TestTiersAgreeOnSnippets(t *testing.T) {
	for i, snippet := range snippets() {
		if testing.Short() && i%10 != 0 {
			continue
		}
		source := snippetPrelude + snippet
		for _, fixed := range []bool{false, true} {
			if fixed && !strings.Contains(snippet, "xs") {
				continue
			}
			f, err := Load(ctx, "f.py", []byte(source), Options{Limits: game.Limits{CallTimeout: 1e8, Memory: 64 << 20}})
			if err != nil {
				t.Fatal(err)
			}
			if fault := compareTiers(f, rand.New(rand.NewPCG(uint64(i), 4)), fixed); fault != "" {
				t.Errorf("%s\n%s", snippet, fault)
			}
		}
	}
}

func compareTiers(f *File, chance *rand.Rand, fixed bool) string {
	states := []State{{{Args: eval.Tuple(eval.Int(1), eval.Int(2), eval.Tuple(eval.Int(1), eval.Int(2), eval.Int(3), eval.Int(4)), eval.Str("ab"), eval.None)}}}
	states[0][0].Rep = states[0][0].Args
	for range 200 {
		state, _ := f.At(ctx, randomArguments(chance, fixed))
		states = append(states, state)
	}
	g, err := f.Game(ctx, append(states, states[0], states[0]), nil)
	if err != nil {
		return err.Error()
	}
	defer g.Close()
	if name, details := g.Tier(); name != "native" {
		return fmt.Sprint(details)
	}
	fast, _ := g.NewExpander(ctx)
	slow, native := &evaluator{Game: g}, 0
	for _, state := range states {
		p, before := g.Encode(state)[0], g.evaluated.Load()
		if got, _ := expansionText(fast, p); g.evaluated.Load() == before {
			if want, _ := expansionText(slow, p); got != want {
				return fmt.Sprintf("at %s:\n got %s\nwant %s", g.Describe(p), got, want)
			}
			native++
		}
	}
	if native < 15 {
		return fmt.Sprintf("only %d positions ran natively", native)
	}
	return ""
}
