// Package prune finds who wins without solving every position: it leaves a
// position as soon as one move settles the question.
//
// bounds.go asks whether a value reaches a threshold, which is alpha-beta with a
// null window. heaps.go asks whether a position is worth a Nim heap, and so
// settles sums part by part. Both try moves in a learned order (options.go), stop rules that have
// very many (runs.go), keep what they find (memory.go, sizes.go), and give way to a full solve where they
// repeat themselves too much (repeats.go).
package prune

import (
	"cmp"
	"context"
	"errors"
	"math"
	"math/big"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/sys/machine"
	"github.com/grundy-dev/grundy/internal/sys/offheap"
)

// ErrNeedsAll says that only a full solve will do: the game has a cycle, a very
// long line, large scores or Grundy values, or a sum that Grundy values cannot settle.
var ErrNeedsAll = errors.New("the game needs a full solve")

var errExtraTurn = errors.New("a move keeps the turn")

// Searcher searches one game. Only Positions and Memory are safe to call concurrently.
type Searcher struct {
	game     game.Game
	traits   game.Traits
	budget   *offheap.Budget
	limits   game.Limits
	expander game.Expander
	byHeaps  bool
	memory   *memory
	sizes    sizeCache
	twin     *Searcher // nil unless the game may have draws, and there is a second core

	ctx     context.Context
	out     game.Expansion
	batch   []game.Position
	glanced []*option // those that lead to the batch
	words   []int64
	options []option
	line    []step
	weights *[1 << weightBits]int32
	entered int64
	shown   atomic.Int64

	firstRun int
	listed   int64 // positions and their options: the clock of a run's search
	deadline int64

	root      game.State // what is being solved
	tally     tally
	nextTrial int64 // the excess of work at which a full solve is tried
}

// step is a position on the line that is being searched, and the move that led to it.
type step struct{ hash, move uint64 }

// longestLine keeps the recursion within a goroutine's stack.
const longestLine = 50_000

// New returns a searcher. Close it to release its memory.
func New(g game.Game, limits game.Limits) *Searcher {
	limits = machine.WithDefaults(limits)
	t := g.Traits()
	budget := offheap.NewBudget(limits.Memory)
	searcher := func() *Searcher {
		return &Searcher{game: g, traits: t, limits: limits, budget: budget, byHeaps: !t.Misere && !t.Judged && !t.Scoring,
			weights: new([1 << weightBits]int32), firstRun: firstRun, deadline: math.MaxInt64,
			tally: tally{sample: map[uint64]int64{}}, nextTrial: leastExcess}
	}
	s := searcher()
	if t.Judged && !t.Scoring && !t.Serial && limits.Threads > 1 {
		s.twin = searcher()
	}
	return s
}

// Positions counts those that have been expanded. One that was forgotten counts again.
func (s *Searcher) Positions() int64 {
	if s.twin != nil {
		return s.shown.Load() + s.twin.Positions()
	}
	return s.shown.Load()
}

// Memory gives the bytes in use.
func (s *Searcher) Memory() int64 { return s.budget.Used() }

// Close releases the searcher's memory.
func (s *Searcher) Close() {
	s.forget()
	if s.expander != nil {
		s.expander.Close()
	}
	if s.twin != nil {
		s.twin.Close()
	}
}

func (s *Searcher) forget() {
	if s.memory != nil {
		offheap.Free(s.budget, s.memory.cells)
		s.memory = nil
	}
}

type failure struct{ error }

// guard runs part of a search, and returns why it gave up, if it did.
func (s *Searcher) guard(ctx context.Context, root game.State, work func()) (err error) {
	if s.expander == nil {
		s.expander, err = s.game.NewExpander(ctx)
		if err != nil {
			return err
		}
	}
	defer func() {
		s.shown.Store(s.entered)
		switch fault := recover().(type) {
		case nil:
		case failure:
			err = fault.error
		default:
			panic(fault)
		}
	}()
	s.ctx, s.root = ctx, root
	s.words, s.options, s.line = s.words[:0], s.options[:0], s.line[:0]
	if s.memory == nil {
		s.memory = newMemory(s.budget, slices.Concat(root...))
	}
	work()
	return nil
}

// Solve gives a state's outcome or score, and the index of a best one among the moves that it listed last, or -1 if it has none.
func (s *Searcher) Solve(ctx context.Context, state game.State, list Moves) (value game.Value, best int, err error) {
	value = game.Value{Outcome: game.Loss, Grundy: game.None, Remoteness: game.None}
	if s.byHeaps {
		err = s.guard(ctx, state, func() {
			if s.sumLoses(state, 0) {
				best = s.choose(list, s.hardest)
			} else {
				value.Outcome, best = game.Win, s.choose(list, s.leavingLost)
			}
		})
		if err != errExtraTurn {
			return value, best, err
		}
		s.byHeaps = false
		s.forget()
	}
	worth, by := int64(0), s
	if s.traits.Scoring {
		err = s.guard(ctx, state, func() { worth = s.score(only(state)) })
		value.Score = big.NewInt(worth)
	} else {
		worth, by, err = s.outcome(ctx, state)
	}
	pick := func(moves []game.Move) int { return by.bringing(moves, worth) }
	value.Outcome = game.Outcome(min(max(worth, -1), 1))
	if worth < 0 && !s.traits.Scoring {
		pick = by.hardest
	}
	if err == nil {
		err = by.guard(ctx, state, func() { best = by.choose(list, pick) })
	}
	return value, best, err
}

// outcome asks whether the state is won, and whether it is at least drawn. A twin asks the second
// on another core. It gives 1, 0 or -1, and the searcher that knows why.
func (s *Searcher) outcome(ctx context.Context, state game.State) (worth int64, by *Searcher, err error) {
	ask := func(ctx context.Context, by *Searcher, threshold int64) (does bool, err error) {
		err = by.guard(ctx, state, func() { does = by.reaches(only(state), hashOf(only(state)), 0, threshold) })
		return does, err
	}
	var holds bool
	var failed error
	var beside sync.WaitGroup
	either, dismiss := context.WithCancel(ctx)
	if s.twin != nil {
		beside.Go(func() { holds, failed = ask(either, s.twin, 0) })
	}
	wins, err := ask(ctx, s, 1)
	if wins || err != nil {
		dismiss()
	} else if s.twin == nil {
		holds, failed = ask(ctx, s, 0)
	}
	beside.Wait()
	dismiss()
	if wins || err != nil {
		return 1, s, err
	}
	if holds {
		return 0, cmp.Or(s.twin, s), failed
	}
	return -1, cmp.Or(s.twin, s), failed
}

// leavingLost gives the index of a move that leaves the opponent lost.
func (s *Searcher) leavingLost(moves []game.Move) int {
	known := func(m game.Move) bool { return !m.Again && len(m.To) == 1 && s.recall(m.To[0]).isWorth(0) }
	return firstThat(moves, known, func(m game.Move) bool { return !m.Again && s.sumLoses(m.To, 0) })
}

// bringing gives the index of a move that is worth so much.
func (s *Searcher) bringing(moves []game.Move, worth int64) int {
	known := func(m game.Move) bool {
		low, _ := optionOf(m).worth(s.recall(only(m.To)).bounds())
		return low >= worth
	}
	return firstThat(moves, known, func(m game.Move) bool { return s.brings(optionOf(m), only(m.To), worth) })
}

func only(state game.State) game.Position {
	if len(state) != 1 {
		panic(failure{ErrNeedsAll})
	}
	return state[0]
}

func firstThat(moves []game.Move, cheap, sure func(game.Move) bool) int {
	if at := slices.IndexFunc(moves, cheap); at >= 0 {
		return at
	}
	return slices.IndexFunc(moves, sure)
}

// hardest gives the move that took the most work to refute.
func (s *Searcher) hardest(moves []game.Move) int {
	best, most := -1, -1
	for i, m := range moves {
		work := 0
		for _, part := range m.To {
			work = max(work, s.recall(part).work())
		}
		if work > most {
			best, most = i, work
		}
	}
	return best
}

func (s *Searcher) recall(p game.Position) fact { return s.memory.get(p, hashOf(p)) }

// enter puts a position on the line. A position that is there already shows a cycle.
func (s *Searcher) enter(hash, move uint64) {
	s.entered++
	if s.entered%256 == 0 {
		s.shown.Store(s.entered)
		if err := s.ctx.Err(); err != nil {
			panic(failure{err})
		}
	}
	s.checkRepeats()
	depth := len(s.line)
	if depth >= longestLine || int64(depth) >= s.limits.MaxDepth || depth > 0 && s.line[depth/2].hash == hash {
		panic(failure{ErrNeedsAll})
	}
	s.line = append(s.line, step{hash, move})
}
