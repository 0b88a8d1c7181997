package rules

import (
	"errors"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/grundy-dev/grundy/internal/game"
)

// These tests are of the places where one shortcut of the lowering meets another kind of value than it was made for.

const crossingGlobals = `
from dataclasses import dataclass
from collections import Counter, namedtuple
from enum import IntEnum

Pair = namedtuple("Pair", "x y")

class Node:
    def __init__(self, size): self.size = size

class Rank(IntEnum):
    HIGH = 2
    LOW = 0
    MIDDLE = 1

@dataclass(frozen=True)
class Stock:
    counts: dict
    turn: int
`

func TestTiersAgreeWhereShortcutsCross(t *testing.T) {
	const cachedGlobals = `
@cache
def large_dict(n):
    if n == 0:
        return {k: k for k in range(30)}
    return {k: v + n for k, v in large_dict(n - 1).items()}

@cache
def rows_or_int(n):
    if n == 0:
        return 0
    rows_or_int(n - 1)
    if n % 2 == 0:
        return n
    rows = []
    for i in range(n):
        rows.append([])
        rows[i].append(i)
    return rows
`
	testSnippetFile(t, "testdata/crossings.txt", crossingGlobals+cachedGlobals)
}

func TestGamesAgreeWhereShortcutsCross(t *testing.T) {
	for source := range strings.SplitSeq(readText(t, "testdata/crossing_games.txt"), "\n\n") {
		if err := playBothTiers(crossingGlobals + source); err != nil {
			t.Errorf("%s\n%v", source, err)
		}
	}
}

// Each snippet would give other values by the usual shortcut. It starts with a comment that has part of its refusal.
func TestShortcutsThatDoNotApplyAreRefused(t *testing.T) {
	for snippet := range strings.SplitSeq(readText(t, "testdata/crossings_refused.txt"), "\n\n") {
		reason, _, _ := strings.Cut(strings.TrimPrefix(snippet, "# "), "\n")
		body := oneIndent + strings.ReplaceAll(snippet, "\n", "\n"+oneIndent)
		f, err := loadSnippet(body+crossingGlobals, game.Limits{})
		if err != nil {
			t.Fatal(err)
		}
		err = compareTiers(f, rand.New(rand.NewPCG(0, snippetStream)), false)
		if err == nil || !strings.Contains(err.Error(), reason) {
			t.Errorf("%s\ngot %v", snippet, err)
		}
	}
}

// heapGame gives a game of one heap, with its start.
func heapGame(t *testing.T) (*Game, []game.Position) {
	t.Helper()
	g, start := startedGame(t, "def start(): return 5\ndef moves(n): return range(n)")
	return g, g.Encode(start)
}

func TestEveryWorkerHearsOfADifference(t *testing.T) {
	g, positions := heapGame(t)
	var noMoves game.Expansion
	noMoves.EndNode()
	if err := newSpotCheck(g).compare(ctx, positions[0], &noMoves, 0); !errors.Is(err, ErrTiersDiffer) {
		t.Fatalf("the check gave %v", err)
	}
	other := g.newCompiled()
	defer other.Close()
	if err := other.Expand(ctx, positions, new(game.Expansion)); !errors.Is(err, ErrTiersDiffer) {
		t.Errorf("another worker got %v", err)
	}
}

func TestManyWorkersCountAsOneWidening(t *testing.T) {
	g, _ := heapGame(t)
	g.file.LetShapeWiden(true)
	for worker := range 2 * mostWidenings {
		if !g.askToWiden(g.codec.Shape) {
			t.Errorf("worker %d was told to go on", worker)
		}
	}
	if count := g.file.widening.count; count != 1 {
		t.Errorf("they counted as %d", count)
	}
}
