package prune

import (
	"context"
	"errors"
	"math"
	"slices"
	"sync/atomic"

	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/sys/machine"
	"github.com/grundy-dev/grundy/internal/sys/offheap"
)

// ErrNeedsAll says that only a full solve will do: the game has a cycle, a very
// long line, large scores or Grundy values, or a sum that Grundy values cannot settle.
var ErrNeedsAll = errors.New("the game needs a full solve")

// Searcher searches one game. Only Positions and Memory are safe to call concurrently.
type Searcher struct {
	game     game.Game
	traits   game.Traits
	budget   *offheap.Budget
	limits   game.Limits
	expander game.Expander
	byHeaps  bool // as far as has been seen, positions have Grundy values
	memory   *memory
	sizes    sizeCache
	weights  *[1 << weightBits]int32 // of the features of moves
	twin     *Searcher               // nil unless the game may have draws, and there is a second core

	ctx     context.Context // of the search that is running
	root    game.State      // what is being solved
	line    []step          // from there to the position that is being searched
	options []option        // a stack, with those of each position on the line
	words   []int64         // a stack, with the moves that those stand for

	batch   []game.Position // what the expander is given
	glanced []*option       // those that lead to the batch
	out     game.Expansion  // what it gives back

	entered int64        // positions
	shown   atomic.Int64 // a recent copy of that, for other goroutines

	firstRun int   // how many moves are listed at first
	listed   int64 // positions and their options: the clock of a run's search
	deadline int64 // on that clock

	tally     tally
	nextTrial int64 // the excess of work at which a full solve is tried
}

// step is a position on the line that is being searched.
type step struct {
	hash uint64 // of the position, and of what is asked about it
	move moveKey
}

// longestLine keeps the recursion within a goroutine's stack.
const longestLine = 50_000

// New returns a searcher. Close it to release its memory.
func New(g game.Game, limits game.Limits) *Searcher {
	limits = machine.WithDefaults(limits)
	budget := offheap.NewBudget(limits.Memory)
	s := newSearcher(g, limits, budget)
	mayDraw := s.traits.Judged && !s.traits.Scoring
	if mayDraw && !s.traits.Serial && limits.Threads > 1 {
		s.twin = newSearcher(g, limits, budget)
	}
	return s
}

func newSearcher(g game.Game, limits game.Limits, budget *offheap.Budget) *Searcher {
	traits := g.Traits()
	return &Searcher{
		game:      g,
		traits:    traits,
		limits:    limits,
		budget:    budget,
		byHeaps:   !traits.Misere && !traits.Judged && !traits.Scoring,
		weights:   new([1 << weightBits]int32),
		firstRun:  firstRun,
		deadline:  math.MaxInt64,
		tally:     tally{sample: map[uint64]int64{}},
		nextTrial: leastExcess,
	}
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

// failure is the panic with which a search gives up.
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
	s.ctx = ctx
	s.root = root
	s.cutStacks(heights{})
	if s.memory == nil {
		s.memory = newMemory(s.budget, slices.Concat(root...))
	}
	work()
	return nil
}

// heights are the lengths of the searcher's stacks.
type heights struct{ words, options, line int }

func (s *Searcher) heights() heights { return heights{len(s.words), len(s.options), len(s.line)} }

func (s *Searcher) cutStacks(to heights) {
	s.words = s.words[:to.words]
	s.options = s.options[:to.options]
	s.line = s.line[:to.line]
}

func (s *Searcher) recall(p game.Position) fact { return s.memory.get(p, hashOf(p)) }

// enter puts a position on the line.
func (s *Searcher) enter(hash uint64, move moveKey) {
	const checkEvery = 256 // positions
	s.entered++
	if s.entered%checkEvery == 0 {
		s.shown.Store(s.entered)
		if err := s.ctx.Err(); err != nil {
			panic(failure{err})
		}
	}
	s.checkRepeats()
	depth := len(s.line)
	// A line that goes round a cycle comes to the same position as it had half way, as in Floyd's method.
	// Two hashes that are equal by chance only cost a full solve.
	isCycle := depth > 0 && s.line[depth/2].hash == hash
	if isCycle || depth >= longestLine || int64(depth) >= s.limits.MaxDepth {
		panic(failure{ErrNeedsAll})
	}
	s.line = append(s.line, step{hash, move})
}

// leave takes the last position off the line.
func (s *Searcher) leave() { s.line = s.line[:len(s.line)-1] }
