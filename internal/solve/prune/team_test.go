package prune

import (
	"context"
	"errors"
	"math/rand/v2"
	"os"
	"runtime"
	"strconv"
	"strings"
	"sync"
	"testing"

	"github.com/grundy-dev/grundy/games"
	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/game/gametest"
	"github.com/grundy-dev/grundy/internal/solve"
	"github.com/grundy-dev/grundy/internal/sys/offheap"
)

// yielding is a game whose expanders let other goroutines run, so that workers take turns even on one core.
type yielding struct{ game.Game }

type yieldingExpander struct{ game.Expander }

func (y yielding) NewExpander(ctx context.Context) (game.Expander, error) {
	expander, err := y.Game.NewExpander(ctx)
	return yieldingExpander{expander}, err
}

func (e yieldingExpander) Expand(ctx context.Context, positions []game.Position, out *game.Expansion) error {
	runtime.Gosched()
	return e.Expander.Expand(ctx, positions, out)
}

// eager gives a searcher that takes up keys and helpers at once.
func eager(g game.Game, threads int) *Searcher {
	s := New(g, game.Limits{Threads: threads})
	s.smallSearch = 2
	s.checkEvery = 1
	s.leastShared = 1
	return s
}

// Set GRUNDY_PROGRAMS for more games.
func TestRandomGamesGetOneAnswerFromAnyTeam(t *testing.T) {
	count, err := strconv.Atoi(os.Getenv("GRUNDY_PROGRAMS"))
	if err != nil {
		count = 150
	}
	var helped, repacked int64
	for seed := range uint64(count) {
		chance := rand.New(rand.NewPCG(seed, 4))
		size := 100 + chance.IntN(900)
		g := gametest.Random(chance, size)
		packable := &gametest.Packable{Game: yielding{g}, WordBits: []int{5, 63}[seed%2]}
		full := solve.New(g, oneThread)
		team := eager(packable, 3)
		alone := New(g, oneThread)
		for node := size - 1; node >= size-4; node-- {
			state := game.State{g.Position(node)}
			moves := movesOf(t, g, state)
			_, want, errAlone := alone.Solve(t.Context(), state, listing(moves))
			_, got, err := team.Solve(t.Context(), state, listing(moves))
			// An extra turn that only one of them has met changes its order of the moves.
			if errAlone == nil && err == nil && team.byHeaps == alone.byHeaps && got != want {
				t.Fatalf("seed %d, node %d: a team chose move %d, and one worker %d", seed, node, got, want)
			}
			if err := compare(t, team, full, state); err != nil && !errors.Is(err, ErrNeedsAll) {
				t.Fatalf("seed %d, node %d: %v", seed, node, err)
			}
		}
		helped += team.Positions() - team.leader.entered
		repacked += max(packable.Packings.Load()-1, 0)
		team.Close()
		alone.Close()
		full.Close()
		if open := packable.Open.Load(); open != 0 {
			t.Fatalf("seed %d: %d packed games or expanders are open", seed, open)
		}
	}
	if helped == 0 || repacked == 0 {
		t.Errorf("helpers searched %d positions, and keys were widened %d times", helped, repacked)
	}
}

// loadBoard gives a built-in game, and its first state on a board of some size.
func loadBoard(t *testing.T, name, board string) (game.Game, game.State) {
	source := strings.Replace(string(games.Source(name)), "def start(", "def board(", 1)
	return load(t, source+"\ndef start(): return board("+board+")")
}

func TestBoardGamesGetOneAnswerFromAnyTeam(t *testing.T) {
	boards := map[string]string{"connect-four": "4, 4", "domineering": "4, 5", "cram": "4, 5", "kalah": "3, 3"}
	for name, board := range boards {
		g, state := loadBoard(t, name, board)
		full := solve.New(g, oneThread)
		team := eager(yielding{g}, 4)
		// Along a line of play, the team remembers more and more, and a new searcher nothing.
		for len(state) == 1 {
			moves := movesOf(t, g, state)
			if err := compare(t, team, full, state); err != nil {
				t.Fatalf("%s at %v: %v", name, state, err)
			}
			alone := New(g, oneThread)
			_, want, errAlone := alone.Solve(t.Context(), state, listing(moves))
			_, got, err := team.Solve(t.Context(), state, listing(moves))
			alone.Close()
			if err := errors.Join(errAlone, err); err != nil || got != want {
				t.Fatalf("%s at %v: a team chose move %d, and one worker %d: %v", name, state, got, want, err)
			}
			if got < 0 {
				break
			}
			state = moves[got].To
		}
		team.Close()
		full.Close()
	}
}

func TestLostPlayerDoesNotLoseAtOnce(t *testing.T) {
	// From 0, the first move is beaten by the next, and the second only later.
	g, start := load(t, `
from grundy import LOSS
def start(): return 0
def result(n):
    if n == 9: return LOSS
def moves(n): return {0: [1, 2], 1: [9], 2: [3], 3: [1]}[n]`)
	quick := New(g, oneThread)
	defer quick.Close()
	got, best, err := quick.Solve(t.Context(), start, listing(movesOf(t, g, start)))
	if err != nil || got.Outcome != game.Loss || best != 1 {
		t.Errorf("got %v by move %d, %v", got, best, err)
	}
}

func TestNoWorkerSeesAFactUnderAnotherKey(t *testing.T) {
	const sameHash, positions = 12345, 5 // so that they fight over the slots of one bucket
	position := func(n int64) game.Position { return game.Position{n % 2, n / 2} }
	m := newMemory(offheap.NewBudget(1<<20), position(0))
	var workers sync.WaitGroup
	for seed := range uint64(4) {
		workers.Go(func() {
			facts := access{memory: m}
			chance := rand.New(rand.NewPCG(seed, 5))
			for range 50_000 {
				n := chance.Int64N(positions)
				f := facts.get(position(n), sameHash)
				if f != 0 && f&findings != boundsFact(n, n) {
					t.Errorf("position %d has the fact %x", n, f)
					return
				}
				facts.put(position(n), sameHash, boundsFact(n, n), chance.Int64N(8))
			}
		})
	}
	workers.Wait()
}
