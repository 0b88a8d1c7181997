package prune

import (
	"context"
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/rules"
	"github.com/grundy-dev/grundy/internal/solve"
	"github.com/grundy-dev/grundy/internal/sys/offheap"
)

var oneThread = game.Limits{Threads: 1}

// metered counts the work of a game's rules, in positions and words of moves. It is for one thread.
type metered struct {
	game.Game
	work, allowed int64
}

type meteredExpander struct {
	game.Expander
	meter *metered
}

var errTooMuchWork = errors.New("too much work")

func (m *metered) NewExpander(ctx context.Context) (game.Expander, error) {
	expander, err := m.Game.NewExpander(ctx)
	return meteredExpander{expander, m}, err
}

func (e meteredExpander) Expand(ctx context.Context, positions []game.Position, out *game.Expansion) error {
	if err := e.Expander.Expand(ctx, positions, out); err != nil {
		return err
	}
	e.meter.work += int64(len(out.Nodes)) + out.Nodes[len(out.Nodes)-1].End
	if e.meter.allowed > 0 && e.meter.work > e.meter.allowed {
		return errTooMuchWork
	}
	return nil
}

// load gives a game and its first state. The rules have a start that takes nothing.
func load(t *testing.T, source string) (game.Game, game.State) {
	t.Helper()
	file, err := rules.Load(t.Context(), "test.py", []byte(source), rules.Options{})
	if err != nil {
		t.Fatal(err)
	}
	file, start, err := file.Start(t.Context(), nil)
	if err != nil {
		t.Fatal(err)
	}
	g, err := file.Game(t.Context(), []rules.State{start}, nil)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(g.Close)
	return g, g.Encode(start)
}

// movesOf lists the moves of a state of one part.
func movesOf(t *testing.T, g game.Game, state game.State) []game.Move {
	t.Helper()
	expander, err := g.NewExpander(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	defer expander.Close()
	var out game.Expansion
	if err := expander.Expand(t.Context(), state, &out); err != nil {
		t.Fatal(err)
	}
	out.Words = slices.Clone(out.Words)
	return out.Moves(0)
}

func listing(moves []game.Move) Moves {
	return func(most int) ([]game.Move, bool, error) {
		return moves[:min(most, len(moves))], len(moves) <= most, nil
	}
}

const flatKayles = `
def moves(*h):
    for i in range(len(h)):
        if i == 0 or h[i] != h[i - 1]:
            for k in (1, 2):
                for a in range((h[i] - k) // 2 + 1):
                    yield sorted([x for x in h[:i] + h[i + 1:] + (a, h[i] - k - a) if x])
`

// In these games many lines of play meet in each position, so there is little to prune and much to repeat.
var gamesWhoseLinesMeet = map[string]string{
	"misère Kayles in one position": "misere = True\ndef start(): return [42]" + flatKayles,
	"Kayles in one position":        "def start(): return [32]" + flatKayles,
	"misère Nim": `
misere = True
def start(): return 13, 14, 15, 12
def moves(*h): return [h[:i] + (k,) + h[i + 1:] for i in range(len(h)) for k in range(h[i])]`,
	"misère subtraction": `
misere = True
def start(): return 4101
def moves(n): return range(max(n - 40, 0), n)`,
	"misère Wythoff": `
misere = True
def start(): return 161, 261
def moves(x, y):
    for k in range(1, x + 1): yield x - k, y
    for k in range(1, y + 1): yield x, y - k
    for k in range(1, min(x, y) + 1): yield x - k, y - k`,
	"Chomp": `
from grundy import LOSS, WIN
def start(): return [9] * 6
def result(*rows):
    if rows[0] == 0: return WIN
def moves(*rows):
    for i in range(len(rows)):
        for k in range(rows[i]):
            yield rows[:i] + tuple([min(r, k) for r in rows[i:]])`,
	"positions that grow": `
def start(): return [60]
def moves(*h): return [(h[0] - k,) + (7,) * (60 - h[0] + k) for k in (1, 2, 3) if k <= h[0]]`,
	"long positions": `
def start(): return "x" * 700
def moves(s): return [s[k:] for k in (1, 2, 3) if k <= len(s)]`,
	"coins from either end": `
from grundy import Move
scoring = True
coins = [i * i * 7919 % 1009 for i in range(120)]
def start(): return 0, len(coins)
def moves(i, j):
    if i < j:
        yield Move((i + 1, j), points=coins[i])
        yield Move((i, j - 1), points=coins[j - 1])`,
	"up to five coins": `
from grundy import Move
scoring = True
coins = [i * i * 7919 % 1009 - 400 for i in range(4000)]
def start(): return 0
def moves(i): return [Move(j, points=sum(coins[i:j])) for j in range(i + 1, min(i + 5, len(coins)) + 1)]`,
	"Kayles as sums": `
from grundy import Sum
def start(): return 200
def moves(n): return [Sum(a, n - k - a) for k in (1, 2) for a in range((n - k) // 2 + 1)]`,
	"Grundy's game": `
from grundy import Sum
def start(): return 1222
def moves(n): return [Sum(a, n - a) for a in range(1, (n + 1) // 2)]`,
}

func TestNeverMuchMoreWorkThanAFullSolve(t *testing.T) {
	const mostTimes = 12
	for name, source := range gamesWhoseLinesMeet {
		t.Run(name, func(t *testing.T) {
			g, start := load(t, source)
			fullMeter := &metered{Game: g}
			full := solve.New(fullMeter, oneThread)
			defer full.Close()
			want, err := full.Solve(t.Context(), []game.State{start})
			if err != nil {
				t.Fatal(err)
			}

			quick := New(&metered{Game: g, allowed: mostTimes * fullMeter.work}, oneThread)
			defer quick.Close()
			got, _, err := quick.Solve(t.Context(), start, listing(movesOf(t, g, start)))
			// Only the many thresholds of a score, or the many heaps of a sum, are an excuse to give way.
			mayGiveWay := g.Traits().Scoring || strings.Contains(source, "Sum")
			if mayGiveWay && errors.Is(err, ErrFullSolveIsQuicker) {
				return
			}
			if err != nil || got.Outcome != want[0].Outcome {
				t.Errorf("got %v, %v; want %v", got, err, want[0])
			}
		})
	}
}

func TestGoesOnWhereAFullSolveCannotEnd(t *testing.T) {
	// The first move wins, after much repeated work. The second leads to more moves than can be listed.
	g, start := load(t, `
misere = True
def start(): return -1
def moves(n):
    if n < 0:
        yield 41 * 1000 + 1
        yield 10 ** 15
    yield from range(0 if n == 10 ** 15 else max(n - 40, 0), n)`)
	meter := &metered{Game: g}
	quick := New(meter, oneThread)
	defer quick.Close()
	got, best, err := quick.Solve(t.Context(), start, listing(movesOf(t, g, start)))
	if err != nil || got.Outcome != game.Win || best != 0 {
		t.Errorf("got %v by move %d, %v", got, best, err)
	}
	if trials := meter.work - quick.leader.tally.work; trials == 0 || trials > 2*quick.leader.tally.work {
		t.Errorf("full solves were tried for %d, beside a search of %d", trials, quick.leader.tally.work)
	}
}

func TestBoardGamesTryNoFullSolve(t *testing.T) {
	for name, board := range map[string]string{"connect-four": "5, 4", "domineering": "5, 6", "cram": "5, 5"} {
		g, start := loadBoard(t, name, board)
		meter := &metered{Game: g}
		quick := New(meter, oneThread)
		_, _, err := quick.Solve(t.Context(), start, listing(movesOf(t, g, start)))
		if err != nil || meter.work != quick.leader.tally.work || meter.work < leastExcess {
			t.Errorf("%s: the search did %d of all the work, %d: %v", name, quick.leader.tally.work, meter.work, err)
		}
		quick.Close()
	}
}

func TestMemoryKeepsItsFactsAsKeysWiden(t *testing.T) {
	const count = 300
	position := func(n int) game.Position { return slices.Repeat(game.Position{int64(n)}, 1+n) }
	m := access{memory: newMemory(offheap.NewBudget(1<<30), position(0))}
	defer m.free()
	for range 4 { // a position that is too long is dropped until there have been some
		for n := range count {
			m.put(position(n), hashOf(position(n)), boundsFact(int64(n), int64(n)), 1)
			m.tell()
			if m.wantsResize() {
				m.resize()
			}
		}
	}
	kept := 0
	for n := range count {
		f := m.get(position(n), hashOf(position(n)))
		if f == 0 {
			continue
		}
		kept++
		if low, high := f.bounds(); low != int64(n) || high != int64(n) {
			t.Errorf("position %d has the bounds %d and %d", n, low, high)
		}
	}
	if kept < count*3/4 {
		t.Errorf("only %d of %d facts were kept", kept, count)
	}
}
