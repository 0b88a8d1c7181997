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
	"sync/atomic"

	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/offheap"
)

// ErrNeedsAll says that only a full solve will do: the game has a cycle, a very
// long line, large scores or Grundy values, or a sum that Grundy values cannot settle.
var ErrNeedsAll = errors.New("the game needs a full solve")

var errExtraTurn = errors.New("a move keeps the turn")

// Searcher searches one game, on one core. Only Positions and Memory are safe to call concurrently.
type Searcher struct {
	game     game.Game
	traits   game.Traits
	budget   *offheap.Budget
	limits   game.Limits
	expander game.Expander
	byHeaps  bool
	memory   *memory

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
	return &Searcher{game: g, traits: t, limits: limits, budget: offheap.NewBudget(limits.Memory), byHeaps: !t.Misere && !t.Judged && !t.Scoring, weights: new([1 << weightBits]int32)}
}

// Positions counts those that have been expanded. One that was forgotten counts again.
func (s *Searcher) Positions() int64 { return s.shown.Load() }

// Memory gives the bytes in use.
func (s *Searcher) Memory() int64 { return s.budget.Used() }

// Close releases the searcher's memory.
func (s *Searcher) Close() {
	if s.forget(); s.expander != nil {
		s.expander.Close()
	}
}

func (s *Searcher) forget() {
	if s.memory != nil {
		offheap.Free(s.budget, s.memory.cells)
		s.memory = nil
	}
}

type failure struct{ error }

// Solve gives a state's outcome or score, and the index of a best one among its moves, or -1 if it has none.
func (s *Searcher) Solve(ctx context.Context, state game.State, moves []game.Move) (value game.Value, best int, err error) {
	if s.expander == nil {
		if s.expander, err = s.game.NewExpander(ctx); err != nil {
			return value, 0, err
		}
	}
	defer func() {
		s.shown.Store(s.entered)
		switch fault := recover().(type) {
		case nil:
		case failure:
			if err = fault.error; err == errExtraTurn {
				s.byHeaps = false
				s.forget()
				value, best, err = s.Solve(ctx, state, moves)
			}
		default:
			panic(fault)
		}
	}()
	if s.ctx, s.words, s.options, s.line = ctx, s.words[:0], s.options[:0], s.line[:0]; s.memory == nil {
		s.memory = newMemory(s.budget, slices.Concat(state...))
	}
	value = game.Value{Outcome: game.Win, Grundy: game.None, Remoteness: game.None}
	if s.byHeaps {
		if slices.ContainsFunc(moves, func(m game.Move) bool { return m.Again }) {
			panic(failure{errExtraTurn})
		} else if s.sumLoses(state, 0) {
			value.Outcome = game.Loss
			return value, s.hardest(moves), nil
		}
		return value, firstThat(moves, func(m game.Move) bool { return len(m.To) == 1 && s.recall(m.To[0]).isWorth(0) }, func(m game.Move) bool { return s.sumLoses(m.To, 0) }), nil
	}
	score := s.score(only(state))
	if value.Outcome = game.Outcome(min(max(score, -1), 1)); s.traits.Scoring {
		value.Score = big.NewInt(score)
	} else if score < 0 {
		return value, s.hardest(moves), nil
	}
	known := func(m game.Move) bool {
		low, _ := optionOf(m).worth(s.recall(only(m.To)).bounds())
		return low >= score
	}
	return value, firstThat(moves, known, func(m game.Move) bool { return s.brings(optionOf(m), only(m.To), score) }), nil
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
