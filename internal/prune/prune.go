// Package prune finds who wins without solving every position: it leaves a
// position as soon as one move settles the question.
//
// bounds.go asks whether a value reaches a threshold, which is alpha-beta with a
// null window. heaps.go asks whether a position is worth a Nim heap, and so
// settles sums part by part. Both try moves in a learned order (options.go), and keep what they find (memory.go).
package prune

import (
	"context"
	"errors"
	"math/big"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/offheap"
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
	twin     *Searcher // nil unless the game may have draws, and there is a second core

	ctx     context.Context
	out     game.Expansion
	batch   []game.Position
	words   []int64
	options []option
	line    []step
	weights *[1 << weightBits]int32
	entered int64
	shown   atomic.Int64
}

// step is a position on the line that is being searched, and the move that led to it.
type step struct{ hash, move uint64 }

// longestLine keeps the recursion within a goroutine's stack.
const longestLine = 50_000

// New returns a searcher. Close it to release its memory.
func New(g game.Game, limits game.Limits) *Searcher {
	limits = limits.WithDefaults()
	t := g.Traits()
	s := &Searcher{game: g, traits: t, limits: limits, budget: offheap.NewBudget(limits.Memory), byHeaps: !t.Misere && !t.Judged && !t.Scoring, weights: new([1 << weightBits]int32)}
	if t.Judged && !t.Scoring && !t.Serial && limits.Threads > 1 {
		s.twin = &Searcher{game: g, traits: t, limits: limits, budget: s.budget, weights: new([1 << weightBits]int32)}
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
	if s.forget(); s.expander != nil {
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
func (s *Searcher) guard(ctx context.Context, sample game.State, work func()) (err error) {
	if s.expander == nil {
		if s.expander, err = s.game.NewExpander(ctx); err != nil {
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
	if s.ctx, s.words, s.options, s.line = ctx, s.words[:0], s.options[:0], s.line[:0]; s.memory == nil {
		s.memory = newMemory(s.budget, slices.Concat(sample...))
	}
	work()
	return nil
}

// Solve gives a state's outcome or score, and the index of a best one among its moves, or -1 if it has none.
func (s *Searcher) Solve(ctx context.Context, state game.State, moves []game.Move) (value game.Value, best int, err error) {
	value = game.Value{Outcome: game.Loss, Grundy: game.None, Remoteness: game.None}
	if s.byHeaps && !slices.ContainsFunc(moves, func(m game.Move) bool { return m.Again }) {
		err = s.guard(ctx, state, func() {
			if s.sumLoses(state, 0) {
				best = s.hardest(moves)
			} else {
				known := func(m game.Move) bool { return len(m.To) == 1 && s.recall(m.To[0]).isWorth(0) }
				value.Outcome, best = game.Win, firstThat(moves, known, func(m game.Move) bool { return s.sumLoses(m.To, 0) })
			}
		})
		if err != errExtraTurn {
			return value, best, err
		}
	}
	if s.byHeaps {
		s.byHeaps = false
		s.forget()
	}
	if s.traits.Scoring {
		err = s.guard(ctx, state, func() {
			score := s.score(only(state))
			value.Outcome, value.Score, best = game.Outcome(min(max(score, -1), 1)), big.NewInt(score), s.bringing(moves, score)
		})
		return value, best, err
	}
	value.Outcome, best, err = s.outcome(ctx, state, moves)
	return value, best, err
}

// outcome asks whether the state is won, and whether it is at least drawn. A twin asks the second on another core.
func (s *Searcher) outcome(ctx context.Context, state game.State, moves []game.Move) (outcome game.Outcome, best int, err error) {
	ask := func(ctx context.Context, by *Searcher, threshold int64) (does bool, best int, err error) {
		err = by.guard(ctx, state, func() {
			if does = by.reaches(only(state), hashOf(only(state)), 0, threshold); does {
				best = by.bringing(moves, threshold)
			} else {
				best = by.hardest(moves)
			}
		})
		return does, best, err
	}
	var holds bool
	var holding int
	var failed error
	var beside sync.WaitGroup
	either, dismiss := context.WithCancel(ctx)
	if s.twin != nil {
		beside.Go(func() { holds, holding, failed = ask(either, s.twin, 0) })
	}
	wins, best, err := ask(ctx, s, 1)
	if wins || err != nil {
		dismiss()
	} else if s.twin == nil {
		holds, holding, failed = ask(ctx, s, 0)
	}
	beside.Wait()
	if dismiss(); wins || err != nil {
		return game.Win, best, err
	} else if holds {
		return game.Draw, holding, failed
	}
	return game.Loss, holding, failed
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
	if s.entered++; s.entered%256 == 0 {
		if s.shown.Store(s.entered); s.ctx.Err() != nil {
			panic(failure{s.ctx.Err()})
		}
	}
	depth := len(s.line)
	if depth >= longestLine || int64(depth) >= s.limits.MaxDepth || depth > 0 && s.line[depth/2].hash == hash {
		panic(failure{ErrNeedsAll})
	}
	s.line = append(s.line, step{hash, move})
}
