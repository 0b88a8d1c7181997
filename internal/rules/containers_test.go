package rules

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/grundy-dev/grundy/internal/game"
)

// containerGlobals follows the body of a snippet, and gives it dicts, deques and heaps to work with.
const containerGlobals = `
from collections import Counter, defaultdict, deque
from copy import copy, deepcopy
from heapq import *
NEAR = defaultdict(set)
for v in range(1, 7):
    NEAR[v] |= {v - 1, 2 * v % 7}
COUNTS = Counter([1, 1, 3, 4, 3, 1])
WEIGHTS = defaultdict(lambda: 9, a=1, ab=2)
CELLS = {(r, c): r * c for r in range(-1, 3) for c in range(4) if r != c}
SPARSE = {1: 2, 999999999: 3, -4: 0}
LETTERS = {"b": 2, "a": 1, "0": 5}
NESTED = {0: {3: (1,), 1: (2,)}, 1: {2: (3, 4)}}
RAGGED = [[(1, 2)], [(1, 2, 3)]]
`

func TestTiersAgreeOnContainers(t *testing.T) {
	testSnippetFile(t, "testdata/containers.txt", containerGlobals)
}

// testSnippetFile holds the tiers against each other on the snippets of a file, each of which must be compiled.
// It then does so on some random changes of each.
func testSnippetFile(t *testing.T, path, globals string) {
	bodies := readSnippets(t, path)
	limits := game.Limits{CallTimeout: 100 * time.Millisecond, Memory: 64 << 20}
	for i, body := range bodies {
		for _, fixedLength := range []bool{false, true} {
			if testing.Short() && i%10 != 0 || fixedLength && !strings.Contains(body, "xs") {
				continue
			}
			f, err := loadSnippet(body+globals, limits)
			if err != nil {
				t.Fatal(err)
			}
			chance := rand.New(rand.NewPCG(uint64(i), snippetStream))
			if err := compareTiersOnEnough(f, chance, fixedLength); err != nil {
				t.Errorf("%s\n%.900v", body, err)
				break
			}
		}
	}

	if testing.Short() {
		return
	}
	limits = game.Limits{CallTimeout: 5 * time.Millisecond, Memory: 16 << 20} // some loops no longer end
	for seed := range programCount(t, len(bodies)) {
		chance := rand.New(rand.NewPCG(uint64(seed), mutationStream))
		body := mutatedBody(chance, bodies[seed%len(bodies)])
		f, err := loadSnippet(body+globals, limits)
		if err != nil {
			continue // the target of an assignment was changed
		}
		err = compareTiers(f, chance, chance.IntN(2) == 0)
		if errors.Is(err, errTiersDisagree) && !strings.Contains(err.Error(), "more than") {
			t.Errorf("seed %d:\n%s\n%.900v", seed, body, err)
		}
	}
}

// compareTiersOnEnough is compareTiers, with more tries if too little is compared. That happens where a list has one
// length at all the positions from which the shape is learned.
func compareTiersOnEnough(f *File, chance *rand.Rand, fixedLength bool) (err error) {
	const tries = 4
	for range tries {
		err = compareTiers(f, chance, fixedLength)
		if err == nil || errors.Is(err, errTiersDisagree) {
			break
		}
	}
	return err
}

// Each paragraph of the file is a game whose positions hold dicts, or sets whose members vary in width.
func TestContainersInPositions(t *testing.T) {
	text, err := os.ReadFile("testdata/container_games.txt")
	if err != nil {
		t.Fatal(err)
	}
	for source := range strings.SplitSeq(string(text), "\n\n") {
		if err := playBothTiers("from grundy import *\n" + source + containerGlobals); err != nil {
			t.Errorf("%s\n%v", source, err)
		}
	}
}

// playBothTiers holds machine code against the evaluator, on the first positions of a game.
func playBothTiers(source string) error {
	const mostPositions = 300
	f, err := Load(ctx, "f.py", []byte(source), Options{})
	if err != nil {
		return err
	}
	f, start, err := f.Start(ctx, nil)
	if err != nil {
		return err
	}
	g, err := f.Game(ctx, []State{start}, nil)
	if err != nil {
		return err
	}
	defer g.Close()
	if name, details := g.Tier(); name != "native" {
		return fmt.Errorf("the rules were not compiled: %v", details)
	}
	native, err := g.NewExpander(ctx)
	if err != nil {
		return err
	}
	positions := positionsInPlay(g, start, mostPositions)
	for _, p := range positions {
		got, _ := expansionText(native, p)
		if want, _ := expansionText(&evaluator{Game: g}, p); got != want {
			return fmt.Errorf("%w at %s:\n got %s\nwant %s", errTiersDisagree, g.Describe(p), got, want)
		}
	}
	if left := g.evaluated.Load(); left > 0 {
		return fmt.Errorf("the evaluator took %d positions of the shape %v", left, g.codec.Shape)
	}
	const sampleSize = 3 // so few that the plan must be widened; one alone would give no plan
	return compareKeyed(g, positions[:min(len(positions), sampleSize)], positions, new(keyedTally))
}

func TestTiersAgreeOnTheLibrary(t *testing.T) {
	const globals = `
import collections, math
del pow # of math, which hides the builtin
Cell = collections.namedtuple("Cell", "a b")
calls = 0
`
	testSnippetFile(t, "testdata/library.txt", globals)
}

func TestTiersAgreeOnVariants(t *testing.T) {
	testSnippetFile(t, "testdata/variants.txt", containerGlobals)
}
