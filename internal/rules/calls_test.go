package rules

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/solve"
)

func readText(t *testing.T, path string) string {
	t.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func TestTiersAgreeOnCalls(t *testing.T) {
	testSnippetFile(t, "testdata/calls.txt", readText(t, "testdata/calls_globals.py"))
}

func TestTiersAgreeOnInstances(t *testing.T) {
	testSnippetFile(t, "testdata/instances.txt", readText(t, "testdata/instances_globals.py"))
}

// Each paragraph of the file is a game whose positions hold instances, or whose rules make them.
func TestInstancesInPositions(t *testing.T) {
	globals := readText(t, "testdata/instances_globals.py")
	for source := range strings.SplitSeq(readText(t, "testdata/instance_games.txt"), "\n\n") {
		if err := playBothTiers("from grundy import *\n" + source + globals); err != nil {
			t.Errorf("%s\n%v", source, err)
		}
	}
}

// Each of these would give other moves if its cache were left out, or its generator run to the end first.
func TestShortcutsThatCouldBeSeenAreNotTaken(t *testing.T) {
	for source := range strings.SplitSeq(readText(t, "testdata/calls_refused.txt"), "\n\n") {
		reason, body, _ := strings.Cut(source, "\n")
		err := playBothTiers("from functools import cache\ndef start(): return 5\n" + body)
		if err == nil || !strings.Contains(err.Error(), strings.TrimPrefix(reason, "# ")) {
			t.Errorf("%s\ngot %v", source, err)
		}
	}
}

// startedGame loads some rules, and gives their game with its start.
func startedGame(t *testing.T, source string) (*Game, State) {
	t.Helper()
	f, err := Load(ctx, "f.py", []byte(source), Options{})
	if err != nil {
		t.Fatal(err)
	}
	f, start, err := f.Start(ctx, nil)
	if err != nil {
		t.Fatal(err)
	}
	g, err := f.Game(ctx, []State{start}, nil)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(g.Close)
	return g, start
}

// solveSource solves a game from its start.
func solveSource(t *testing.T, source string) (game.Value, *Game, error) {
	t.Helper()
	g, start := startedGame(t, source)
	if name, details := g.Tier(); name != "native" {
		t.Fatal(details)
	}
	solver := solve.New(g, game.Limits{Threads: 1})
	defer solver.Close()
	values, err := solver.Solve(ctx, []game.State{g.Encode(start)})
	if err != nil {
		return game.Value{}, g, err
	}
	return values[0], g, nil
}

func TestDeepRecursionIsLeftToTheEvaluator(t *testing.T) {
	const rules = `
def depth(n):
    return depth(n - 1) + 1 if n else 0
def start():
    return 40
def moves(n):
    return [n - 1] if n and depth(%s) >= 0 else []
`
	value, g, err := solveSource(t, fmt.Sprintf(rules, "3000 if n == 7 else n"))
	if err != nil || value.Outcome != game.Loss || g.evaluated.Load() != 1 {
		t.Errorf("got %v, %v, with %d positions evaluated", value, err, g.evaluated.Load())
	}
	_, _, err = solveSource(t, fmt.Sprintf(rules, "-1 if n == 7 else n"))
	if err == nil || !strings.Contains(err.Error(), "f.py:3") || !strings.Contains(err.Error(), "nest more than") {
		t.Errorf("got the error %v", err)
	}
}

// The memo outgrows its first space many times, and its results and keys must outlast the position that made them.
func TestMemoLastsAndGrows(t *testing.T) {
	value, g, err := solveSource(t, `
from functools import cache
@cache
def digits(row):
    n = row[0]
    if n < 2:
        return (n,)
    return (n % 2,) + digits((n // 2,) * (1 + n % 3)) + digits((n // 3,))[:0]
def start():
    return 30000
def moves(n):
    if n and sum(bit << i for i, bit in enumerate(digits((n,)))) == n:
        yield n - 1
`)
	if err != nil || value.Remoteness != 30000 || g.evaluated.Load() != 0 {
		t.Errorf("got %+v, %v, with %d positions evaluated", value, err, g.evaluated.Load())
	}
}

func TestLargeHelpersAreShared(t *testing.T) {
	source := `
def mix(n, k):
` + strings.Repeat("    n = sum(sorted((n * j + k) % 97 for j in range(n % 5 + 1)))\n", 4) + `    return n
def start():
    return 30
def moves(n):
    total = 0
` + strings.Repeat("    total += mix(n, total % 7)\n", 80) + `    return [n - 1 - total % 3] if n > 2 else []
`
	if err := playBothTiers(source); err != nil {
		t.Error(err)
	}
}
