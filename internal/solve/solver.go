// Package solve finds the value of a game's positions under best play. It
// knows nothing of Python.
//
// search.go solves a game without cycles, depth first and on every core
// (team.go). On meeting a cycle the solver lists the whole graph (graph.go) and
// works back from the ends (retrograde.go). Both keep values (word.go,
// combine.go) in a table (table.go) that changes form to suit the positions
// (layout.go, arena.go, reshape.go). A sum is settled by Grundy values where
// that is sound, and otherwise searched as one position (sums.go).
// roots.go hands a large solve to layers.go if the game allows, and dump.go writes
// out what has been solved. endless.go tells when play seems to have no end.
package solve

import (
	"context"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/sys/machine"
	"github.com/grundy-dev/grundy/internal/sys/offheap"
)

// Solver solves positions of one game and remembers them. After an error it can
// still be used. Only Positions and Progress are safe to call concurrently.
type Solver struct {
	Checkpoint *Checkpoint // may be nil
	// SearchFirst is how many positions of a lone root are searched before layers are tried.
	SearchFirst int64
	// Warn, unless it is nil, is told once if play seems to have no end. The solve goes on.
	Warn func(*diag.Error)

	warned  bool
	lookAt  int64   // the length of line at which next to ask whether play ends
	stopped *sample // of the line that was being searched when a limit was reached

	layers     *layers
	notLayered bool
	searchUpTo int64 // the count of positions at which to try layers, or 0
	inLayers   atomic.Int64

	game    game.Game
	traits  game.Traits
	limits  game.Limits
	budget  *offheap.Budget
	table   *table
	workers []*worker
	roots   []uint64 // the entries of what is being solved
	nodes   []uint64 // the references of a graph's nodes
	graph   *graph   // while one is being listed, or once it has been restored
	cyclic  bool     // a cycle has been met
	whole   atomic.Pointer[Solver]

	attention atomic.Int32

	_         [64]byte     // what follows is written while workers read what is above
	world     sync.RWMutex // read-locked by each worker at work
	promised  atomic.Int64 // slots that are filled, or that workers may fill
	positions atomic.Int64
	moves     atomic.Int64
	latest    atomic.Pointer[game.Position]
	scores    bigScores
}

// New returns a solver. Close it to release its memory.
func New(g game.Game, limits game.Limits) *Solver {
	limits = machine.WithDefaults(limits)
	return newSolver(g, limits, offheap.NewBudget(limits.Memory))
}

func newSolver(g game.Game, limits game.Limits, budget *offheap.Budget) *Solver {
	s := &Solver{SearchFirst: searchFirst, game: g, traits: g.Traits(), limits: limits, budget: budget, table: &table{layout: newLayout(emptyBox())}}
	s.limits.Memory = machine.Usable(limits.Memory)
	// A remoteness has 31 bits, less one for the draw.
	s.limits.MaxDepth = min(limits.MaxDepth, drawRank-2)
	for i := range min(limits.Threads, mostWorkers) {
		if i == 0 || !s.traits.Serial {
			s.workers = append(s.workers, &worker{combiner: combiner{Solver: s}, mark: 2 << i, current: solved})
		}
	}
	return s
}

// Solve gives the value of each state.
func (s *Solver) Solve(ctx context.Context, states []game.State) ([]game.Value, error) {
	values, err := s.byParts(ctx, states)
	switch {
	case err != errNeedsWhole:
		return values, err
	case len(states) == 1 || s.traits.Misere:
		return s.asWholes(ctx, states)
	}
	// Some of the states may have Grundy values all the same.
	for _, half := range [][]game.State{states[:len(states)/2], states[len(states)/2:]} {
		some, err := s.Solve(ctx, half)
		if err != nil {
			return nil, err
		}
		values = append(values, some...)
	}
	return values, nil
}

// SolveSuccessors gives the values of the states that a position's moves lead
// to. They are found in the same way as its own was, so they can be ranked.
func (s *Solver) SolveSuccessors(ctx context.Context, parent game.Value, states []game.State) ([]game.Value, error) {
	values, err := s.byParts(ctx, states)
	unranked := func(v game.Value) bool { return v.Grundy != game.None && v.Remoteness == game.None }
	if err == errNeedsWhole || parent.Grundy == game.None && slices.ContainsFunc(values, unranked) {
		return s.asWholes(ctx, states)
	}
	for i := range values {
		if unranked(parent) {
			values[i].Remoteness = game.None
		}
	}
	return values, err
}

// ofWholes gives the solver that takes each sum as one position.
func (s *Solver) ofWholes() *Solver {
	if s.whole.Load() == nil {
		s.whole.Store(newSolver(wholeSums{s.game}, s.limits, s.budget))
	}
	return s.whole.Load()
}

func (s *Solver) asWholes(ctx context.Context, states []game.State) ([]game.Value, error) {
	s.ofWholes().Checkpoint = s.Checkpoint
	wholes := make([]game.State, len(states))
	for i, state := range states {
		wholes[i] = game.State{Whole(slices.Clone(state))}
	}
	return s.whole.Load().byParts(ctx, wholes)
}

func (s *Solver) byParts(ctx context.Context, states []game.State) ([]game.Value, error) {
	if s.traits.Misere && s.whole.Load() != nil {
		return nil, errNeedsWhole
	}
	s.world.RLock()
	defer s.world.RUnlock()
	defer func() { s.roots = s.roots[:0] }()
	if err := s.setRoots(states); err != nil {
		return nil, err
	} else if err := s.takeFromLayers(states); err != nil {
		return nil, err
	} else if err := s.solveRoots(ctx, states); err != nil {
		return nil, s.diagnose(ctx, err)
	}
	values, rest := make([]game.Value, len(states)), s.roots
	for i, state := range states {
		rest = rest[1:]
		if s.traits.Scoring {
			rest = rest[1:]
		}
		parts := rest[:len(state)]
		for k, entry := range parts {
			if entry&solved == 0 {
				parts[k] = s.table.load(entry)
			}
		}
		word := joined(parts)
		if !s.traits.Scoring && word&(noGrundy|splits) == noGrundy|splits {
			return nil, errNeedsWhole
		}
		values[i], rest = s.unpack(word), rest[len(state):]
	}
	return values, nil
}

// setRoots looks the states up as if they were the moves of one position.
func (s *Solver) setRoots(states []game.State) error {
	var moves game.Expansion
	for _, state := range states {
		moves.AddMove(game.Move{To: state})
	}
	first := s.workers[0]
	err := first.push(moves.Words, 0)
	s.roots, first.stack = append(s.roots, first.stack...), first.stack[:0]
	return err
}

// Positions counts the distinct positions solved so far.
func (s *Solver) Positions() int64 {
	if whole := s.whole.Load(); whole != nil {
		return max(whole.Positions(), s.positions.Load())
	}
	return max(s.positions.Load(), s.inLayers.Load())
}

// Layered reports whether layers have solved a position.
func (s *Solver) Layered() bool { return s.layers.isSolved() }

// Cyclic reports whether a position has been found that can recur.
func (s *Solver) Cyclic() bool { return s.cyclic || s.whole.Load() != nil && s.whole.Load().cyclic }

// Progress is how far a solver has come.
type Progress struct {
	Positions int64
	Memory    int64  // bytes
	Current   string // a position that was searched lately, or ""
}

// Progress may be called while another goroutine solves.
func (s *Solver) Progress() Progress {
	progress := Progress{Positions: s.Positions(), Memory: s.budget.Used()}
	if whole := s.whole.Load(); whole != nil {
		s = whole
	}
	s.attention.Or(wantsProgress)
	if s.latest.Load() != nil {
		progress.Current = s.game.Describe(*s.latest.Load())
	}
	return progress
}

// Close releases the solver's memory. It cannot be used afterwards.
func (s *Solver) Close() {
	if whole := s.whole.Load(); whole != nil {
		whole.Close()
	}
	if s.graph != nil {
		s.graph.release()
	}
	for _, w := range s.workers {
		offheap.Free(s.budget, w.stack)
		if w.expander != nil {
			w.expander.Close()
		}
	}
	s.dropLayers()
	s.free(s.table)
	s.workers, s.table = nil, new(table)
}
