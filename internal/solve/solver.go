package solve

import (
	"context"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/solve/layers"
	"github.com/grundy-dev/grundy/internal/solve/table"
	"github.com/grundy-dev/grundy/internal/sys/machine"
	"github.com/grundy-dev/grundy/internal/sys/offheap"
)

// Solver solves positions of one game and remembers them. After an error it can
// still be used. Only Positions and Progress are safe to call concurrently.
type Solver struct {
	Checkpoint *Checkpoint // may be nil
	// Cluster, unless it is nil, has the first root solved in layers by other processes. A game with none is refused.
	// The cluster's store keeps the work, so the solver needs no Checkpoint, and is given nothing to Restore.
	Cluster layers.Cluster
	// SearchFirst is how many positions of a lone root are searched before layers are tried.
	SearchFirst int64
	// SmallUpTo is how many positions are solved in the plainest way, before quicker ones are set up.
	SmallUpTo int64
	// SweepFrom is about the count of positions and moves from which a game is swept, if it suits that.
	SweepFrom int64
	// Warn, unless it is nil, is told once if play seems to have no end, or if the disk seems too small.
	// The solve goes on.
	Warn func(*diag.Error)

	game    game.Game
	traits  game.Traits
	limits  game.Limits
	budget  *offheap.Budget
	codec   *table.Codec
	table   *table.Table
	workers []*worker
	roots   []uint64               // the entries of what is being solved
	whole   atomic.Pointer[Solver] // takes each sum as one position; nil until that is needed

	grown     bool                  // the solve has passed SmallUpTo
	inBatches bool                  // and is searched in batches
	palette   *table.Palette        // nil unless the table may be narrow, which only that search can work with
	asked     atomic.Pointer[error] // the change that a helper asks for, through the first worker

	packed         game.Packed     // the game whose keys the table holds; nil if it holds positions
	packings       int             // that have been asked for
	unsolvedSample []game.Position // of the stack, from when the search stopped with errGrown

	sweeping sweeping

	layered      *layers.Job // nil unless layers are being tried, or have been solved
	notLayered   bool        // they have been tried, and do not suit the game
	notByDepth   bool        // a move may pass over a layer
	searchUpTo   int64       // the count of positions at which to try them, or 0
	searchMemory int64       // and the bytes that the search may hold by then
	inLayers     layers.Status

	cyclic bool   // a cycle has been met
	graph  *graph // while one is being solved, or once it has been restored

	warned  bool
	lookAt  int64   // the length of line at which next to ask whether play ends
	stopped *sample // of the line that was being searched when a limit was reached

	attention atomic.Int32 // why workers should look up from their work, or 0

	_ [cacheLine]byte // what follows is written while workers read what is above

	working   sync.RWMutex // read-locked by each worker at work, so that to lock it pauses them all
	promised  atomic.Int64 // slots that are filled, or that workers may fill
	positions atomic.Int64 // that have been solved
	entries   atomic.Int64 // of their moves
	watch     lineWatch
	alone     atomic.Bool // helpers would only be in the way
	latest    atomic.Pointer[game.Position]
}

// cacheLine is the bytes that a core takes for itself when it writes to any of them.
const cacheLine = 64

// New returns a solver. Close it to release its memory.
func New(g game.Game, limits game.Limits) *Solver {
	limits = machine.WithDefaults(limits)
	return newSolver(g, limits, offheap.NewBudget(limits.Memory))
}

func newSolver(g game.Game, limits game.Limits, budget *offheap.Budget) *Solver {
	limits.Memory = machine.Usable(limits.Memory)
	limits.MaxDepth = min(limits.MaxDepth, table.MostRemoteness)
	traits := g.Traits()
	s := &Solver{
		SearchFirst: searchFirst,
		SmallUpTo:   smallUpTo,
		SweepFrom:   sweepFrom,
		game:        g,
		traits:      traits,
		limits:      limits,
		budget:      budget,
		codec:       table.NewCodec(traits),
		table:       table.Empty(),
	}
	workers := min(limits.Threads, mostWorkers)
	if traits.Serial {
		workers = 1
	}
	for i := range workers {
		s.workers = append(s.workers, newWorker(s, i))
	}
	return s
}

// Solve gives the value of each state.
func (s *Solver) Solve(ctx context.Context, states []game.State) ([]game.Value, error) {
	values, err := s.sweepOrSearch(ctx, states)
	if err != table.ErrNeedsWhole {
		return values, err
	}
	if len(states) == 1 || s.traits.Misere {
		return s.solveAsWholes(ctx, states)
	}
	// Some of the states may have Grundy values all the same, so each half is tried by itself.
	middle := len(states) / 2
	first, err := s.Solve(ctx, states[:middle])
	if err != nil {
		return nil, err
	}
	second, err := s.Solve(ctx, states[middle:])
	if err != nil {
		return nil, err
	}
	return append(first, second...), nil
}

// SolveSuccessors gives the values of the states that a position's moves lead
// to. They are found in the same way as its own was, so they can be ranked.
func (s *Solver) SolveSuccessors(ctx context.Context, parent game.Value, states []game.State) ([]game.Value, error) {
	values, err := s.sweepOrSearch(ctx, states)
	// A parent with no Grundy value ranks its moves by remoteness, so each of them needs one.
	lacksRemoteness := parent.Grundy == game.None && slices.ContainsFunc(values, hasOnlyGrundy)
	if err == table.ErrNeedsWhole || lacksRemoteness {
		return s.solveAsWholes(ctx, states)
	}
	if hasOnlyGrundy(parent) {
		for i := range values {
			values[i].Remoteness = game.None
		}
	}
	return values, err
}

// hasOnlyGrundy reports whether a value has a Grundy value and no remoteness, as when a sum can be reached.
func hasOnlyGrundy(v game.Value) bool { return v.Grundy != game.None && v.Remoteness == game.None }

// Each hands over every solved position. They come in runs, each in the order of game.Order;
// first marks a run's first. With Wholes, a position is a whole sum, as Whole writes it.
func (s *Solver) Each(ctx context.Context, visit func(p game.Position, v game.Value, first bool) error) error {
	if whole := s.whole.Load(); whole != nil {
		return whole.Each(ctx, visit)
	}
	if s.Swept() {
		return s.eachSwept(ctx, visit)
	}
	if s.layered.IsSolved() {
		return s.layered.Each(ctx, func(p game.Position, value uint64, first bool) error {
			return visit(p, s.codec.Unpack(value), first)
		})
	}
	if err := s.unpack(ctx); err != nil { // the order of keys is not that of positions
		return err
	}
	const checkEvery = 1 << 14 // positions between looks at the context
	visited := 0
	return s.table.EachSolved(s.budget, func(p game.Position, value uint64) error {
		err := visit(p, s.codec.Unpack(value), visited == 0)
		if err == nil && visited%checkEvery == 0 {
			err = ctx.Err()
		}
		visited++
		return err
	})
}

// Positions counts the distinct positions solved so far.
func (s *Solver) Positions() int64 {
	if whole := s.whole.Load(); whole != nil {
		return max(whole.Positions(), s.positions.Load(), s.sweeping.positions.Load())
	}
	return max(s.positions.Load(), s.inLayers.Positions(), s.sweeping.positions.Load())
}

// Wholes reports whether sums have had to be searched as wholes.
func (s *Solver) Wholes() bool { return s.whole.Load() != nil }

// Layered reports whether layers have solved a position.
func (s *Solver) Layered() bool { return s.layered.IsSolved() }

// Cyclic reports whether a position has been found that can recur.
func (s *Solver) Cyclic() bool { return s.cyclic || s.Wholes() && s.whole.Load().cyclic }

// Progress is how far a solver has come.
type Progress struct {
	Positions int64
	Memory    int64            // bytes
	Current   string           // a position that was searched lately, or ""
	Layers    *layers.Progress // nil unless layers are being solved
}

// Progress may be called while another goroutine solves.
// It asks the workers for a position, and does not wait: it shows the one that they gave last time.
func (s *Solver) Progress() Progress {
	progress := Progress{Positions: s.Positions(), Memory: s.budget.Used()}
	active := s
	if whole := s.whole.Load(); whole != nil {
		active = whole
	}
	progress.Layers = active.inLayers.Progress()
	active.attention.Or(wantsProgress)
	if latest := active.latest.Load(); latest != nil {
		progress.Current = active.game.Describe(*latest)
	}
	return progress
}

// offerProgress keeps a copy of a position that is being expanded, if Progress has asked for one.
func (s *Solver) offerProgress(p game.Position) {
	if s.attention.Load()&wantsProgress == 0 {
		return
	}
	s.attention.And(^wantsProgress)
	latest := slices.Clone(p)
	s.latest.Store(&latest)
}

// Close releases the solver's memory. It cannot be used afterwards.
func (s *Solver) Close() {
	if whole := s.whole.Load(); whole != nil {
		whole.Close()
	}
	if s.graph != nil {
		s.graph.release()
	}
	s.closePacked()
	for _, w := range s.workers {
		w.close()
	}
	s.workers = nil
	s.dropLayers()
	s.dropSweep()
	s.table.Free(s.budget)
	s.table = table.Empty() // so that a second Close frees nothing
}
