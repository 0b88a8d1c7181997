package solve

import (
	"context"
	"errors"
	"math"
	"slices"

	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/solve/layers"
	"github.com/grundy-dev/grundy/internal/solve/table"
	"github.com/grundy-dev/grundy/internal/sys/offheap"
)

// The defaults of Solver.SmallUpTo and Solver.SearchFirst.
const (
	smallUpTo   = 2000
	searchFirst = 1 << 18
)

// The reasons for which the search hands over to another method.
var (
	errTryLayers = errors.New("the search has grown large")
	errCycle     = errors.New("a position can recur")
)

// solveRoots searches, and goes on to layers or to the graph if the search calls for that.
// Each method keeps what it has solved if it is stopped, except that a graph that is half listed is dropped.
func (s *Solver) solveRoots(ctx context.Context, states []game.State) error {
	isUnsolved := func(entry uint64) bool { return !table.IsValue(entry) }
	if !slices.ContainsFunc(s.roots, isUnsolved) {
		return nil
	}
	stopAlert := s.alertWhenDone(ctx)
	defer stopAlert()
	s.stopped = nil
	s.lookAt = firstLook
	s.searchUpTo = 0

	var err error
	if s.mayUseLayers(states) {
		err = s.searchOrUseLayers(ctx, states)
	} else {
		err = s.searchWithCheckpoints(ctx)
	}
	if err == errCycle {
		s.cyclic = true
		s.searchUpTo = 0 // a game with cycles has no layers
		return s.solveGraph(ctx)
	}
	if err != nil {
		s.saveIfStopped(ctx)
	}
	return err
}

// mayUseLayers reports whether the states are one position, and nothing yet speaks against layers.
// A solver has one set of layers, so once those are solved, other positions are searched.
func (s *Solver) mayUseLayers(states []game.State) bool {
	isLone := len(states) == 1 && len(states[0]) == 1
	return isLone && !s.notLayered && !s.cyclic && !s.layered.IsSolved()
}

// searchOrUseLayers solves a lone root. It goes on with the root's layers if they have been begun. Otherwise
// it searches until that grows too large. If the game then has no layers, the search goes on after all.
func (s *Solver) searchOrUseLayers(ctx context.Context, states []game.State) error {
	root := states[0][0]
	if s.layered != nil && !slices.Equal(s.layered.Root(), root) {
		s.dropLayers()
	}
	if s.layered == nil {
		err := s.searchBeforeLayers(ctx, root)
		if !s.callsForLayers(ctx, err) {
			return err
		}
		s.layered = layers.NewJob(root, s.layersConfig())
	}
	err := s.layered.Solve(ctx, s.saveIfDue)
	if err == nil {
		return s.takeFromLayers(states)
	}
	if err != layers.ErrNotLayered {
		return err
	}
	s.dropLayers()
	s.notLayered = true
	s.searchUpTo = 0
	return s.searchWithCheckpoints(ctx)
}

// Layers need far less memory than the search, and are quicker to save and to list in order. But they handle each move
// twice, and are not packed. So a solve that is not saved takes to them only for the sake of memory: when its table
// holds one part in lateShare of that or, if the game seems too large to search, one in earlyShare.
const (
	earlyShare = 64
	lateShare  = 4
)

// searchBeforeLayers searches a root, unless that ends with errTryLayers.
func (s *Solver) searchBeforeLayers(ctx context.Context, root game.Position) error {
	s.searchUpTo = s.positions.Load() + s.SearchFirst
	s.searchMemory = s.limits.Memory / earlyShare
	err := s.searchWithCheckpoints(ctx)
	if err != errTryLayers || s.Checkpoint != nil || s.seemsTooLarge(ctx, root) {
		return err
	}
	s.searchMemory = s.limits.Memory / lateShare
	return s.searchWithCheckpoints(ctx)
}

// seemsTooLarge guesses whether the search of a root would outgrow its late share of the memory.
func (s *Solver) seemsTooLarge(ctx context.Context, root game.Position) bool {
	estimate, ok := Growth(ctx, s.game, root)
	bytesPerPosition := float64(s.budget.Held()) / float64(s.positions.Load())
	return ok && math.Pow(10, estimate.Digits)*bytesPerPosition > float64(s.limits.Memory/lateShare)
}

// isTimeForLayers reports whether the search has grown so large that layers may be better.
// In a solve that is saved, a game with many moves gains from them only once its table is far beyond the cache.
func (s *Solver) isTimeForLayers() bool {
	const (
		fewMoves        = 5  // for each position
		manyMovesFactor = 16 // how many times SearchFirst a game with more is searched
	)
	positions := s.positions.Load()
	if s.searchUpTo == 0 || positions <= s.searchUpTo {
		return false
	}
	if s.Checkpoint == nil { // a packed search is so much quicker that it goes on until it is out of memory
		return s.packed == nil && s.budget.Held() > s.searchMemory
	}
	return s.entries.Load() < fewMoves*positions || positions > s.searchUpTo+(manyMovesFactor-1)*s.SearchFirst
}

// callsForLayers reports whether the search ended for a reason that layers may mend.
func (s *Solver) callsForLayers(ctx context.Context, err error) bool {
	if err == errTryLayers {
		return true
	}
	outOfMemory := ctx.Err() == nil && errors.Is(err, offheap.ErrFull)
	tooDeep := s.stopped != nil && s.stopped.moves > layers.MostLayers
	return outOfMemory && !tooDeep
}

// layersConfig lends a job the solver's expanders, and the memory that is left.
func (s *Solver) layersConfig() layers.Config {
	// The search that came first keeps its table, and the Go heap needs room for buffers and their garbage.
	const heapBytes = 18 << 20
	left := s.limits.Memory - s.budget.Held() - heapBytes
	return layers.Config{
		Codec:    s.codec,
		Budget:   s.budget,
		Memory:   max(left, s.limits.Memory/4),
		MaxDepth: s.limits.MaxDepth,
		Workers:  len(s.workers),
		Expander: func(ctx context.Context, i int) (game.Expander, *game.Expansion, error) {
			g := &s.workers[i].ofPositions // layers are saved as they are, so they cannot hold keys
			err := g.start(ctx, s.game)
			return g.expander, &g.out, err
		},
		Positions: &s.inLayers,
		Expanding: s.offerProgress,
	}
}

func (s *Solver) dropLayers() {
	if s.layered != nil {
		s.layered.Close()
		s.layered = nil
	}
}
