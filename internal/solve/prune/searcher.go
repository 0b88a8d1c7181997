package prune

import (
	"errors"
	"sync/atomic"

	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/sys/machine"
	"github.com/grundy-dev/grundy/internal/sys/offheap"
)

// ErrNeedsAll says that only a full solve will do: the game has a cycle, a very
// long line, large scores or Grundy values, or a sum that Grundy values cannot settle.
var ErrNeedsAll = errors.New("the game needs a full solve")

// Searcher searches one game. Only Positions and Memory are safe to call concurrently.
// It has what its workers share. Only the leader changes that, while no helper runs, unless it is atomic.
type Searcher struct {
	game    game.Game
	traits  game.Traits
	budget  *offheap.Budget
	limits  game.Limits
	byHeaps bool // as far as has been seen, positions have Grundy values
	keys    keys
	memory  *memory
	root    game.State // what is being solved, not as keys

	leader *worker // which runs in the caller's goroutine, and gives the answers
	team   team

	positions  atomic.Int64 // that the workers have entered, as far as they have told
	hasMetDraw atomic.Bool  // some line of play has been seen to end in one

	// Tests lower these, so that small games are searched as large ones are.
	firstRun    int   // how many moves are listed at first
	smallSearch int64 // how many positions are searched before keys or helpers repay their cost
	checkEvery  int64 // positions that a worker enters between its checks
	leastShared int64 // positions in the search of an option, for it to be worth a claim
}

// New returns a searcher. Close it to release its memory.
func New(g game.Game, limits game.Limits) *Searcher {
	limits = machine.WithDefaults(limits)
	traits := g.Traits()
	s := &Searcher{
		game:        g,
		traits:      traits,
		limits:      limits,
		budget:      offheap.NewBudget(limits.Memory),
		byHeaps:     !traits.Misere && !traits.Judged && !traits.Scoring,
		keys:        keys{wordsPerWord: 1},
		firstRun:    firstRun,
		smallSearch: 4096,
		checkEvery:  64,
		leastShared: 16,
	}
	s.leader = s.newWorker()
	return s
}

// Positions counts those that have been expanded. One that was forgotten, or that two workers took, counts again.
func (s *Searcher) Positions() int64 { return s.positions.Load() }

// Memory gives the bytes in use.
func (s *Searcher) Memory() int64 { return s.budget.Used() }

// Close releases the searcher's memory.
func (s *Searcher) Close() {
	s.forget()
	s.useKeys(nil)
}

func (s *Searcher) forget() {
	if s.memory != nil {
		s.memory.free()
		s.memory = nil
	}
}
