package solve

import (
	"context"
	"errors"
	"math"
	"slices"

	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/solve/layers"
	"github.com/grundy-dev/grundy/internal/solve/table"
	"github.com/grundy-dev/grundy/internal/sys/offheap"
)

// errTryLayers is the reason for which the search hands over to package layers.
var errTryLayers = errors.New("the search has grown large")

// mayUseLayers reports whether the states are one position, and nothing yet speaks against layers.
// A solver has one set of layers, so once those are solved, other positions are searched.
func (s *Solver) mayUseLayers(states []game.State) bool {
	return isLone(states) && !s.notLayered && !s.cyclic && !s.layered.IsSolved()
}

func isLone(states []game.State) bool { return len(states) == 1 && len(states[0]) == 1 }

// solveOnCluster solves a root in layers, or refuses it.
func (s *Solver) solveOnCluster(ctx context.Context, states []game.State) error {
	var err error = layers.Refusal("its first position is a sum")
	if isLone(states) {
		s.dropLayers()
		config := s.layersConfig()
		config.Cluster = s.Cluster
		s.layered = layers.NewJob(states[0][0], config)
		err = s.layered.Solve(ctx, func() error { return nil })
	}
	if errors.Is(err, layers.ErrNotLayered) {
		return diag.Inputf("only a game with layers can be shared between processes, and in this one %v", err).
			Fixf("solve it without %v", diag.Option("work"))
	}
	if err != nil {
		return err
	}
	return s.takeFromLayers(ctx, states)
}

// searchOrUseLayers solves a lone root. It goes on with the root's layers if they have been begun. Otherwise
// it searches until that grows too large. If the game then has no layers, the search goes on after all.
func (s *Solver) searchOrUseLayers(ctx context.Context, states []game.State) error {
	root := states[0][0]
	if s.layered != nil && !slices.Equal(s.layered.Root(), root) {
		s.dropLayers()
	}
	var searchErr, err error
	if s.layered == nil {
		searchErr = s.searchBeforeLayers(ctx, root)
		if !s.callsForLayers(ctx, searchErr) {
			return searchErr
		}
		err = s.beginLayers(ctx, states, searchErr == errTryLayers)
	}
	if err == nil {
		err = s.layered.Solve(ctx, s.saveIfDue)
	}
	if err == nil {
		return s.takeFromLayers(ctx, states)
	}
	if !errors.Is(err, layers.ErrNotLayered) {
		return err
	}

	s.dropLayers()
	if errors.Is(err, layers.ErrNotByDepth) {
		s.notByDepth = true
		return s.searchOrUseLayers(ctx, states)
	}
	s.notLayered = true
	s.searchUpTo = 0
	if errors.Is(searchErr, offheap.ErrFull) {
		return searchErr
	}
	return s.searchWithCheckpoints(ctx)
}

// beginLayers makes a job for a lone root. If the game seems to suit that, the job gets the memory of the search's
// table.
// isEarly says that the search could have gone on.
func (s *Solver) beginLayers(ctx context.Context, states []game.State, isEarly bool) error {
	if !isEarly && s.budget.Room() < heapBytes { // the search has left no room even to look at the game
		if err := s.forgetSearch(ctx, states); err != nil {
			return err
		}
	}
	config := s.layersConfig()
	config.OnlyByDepth = isEarly
	job := layers.NewJob(states[0][0], config)
	if err := job.Prepare(ctx); err != nil {
		job.Close()
		return err
	}
	s.layered = job
	if s.budget.Held() > s.limits.Memory/keptShare {
		if err := s.forgetSearch(ctx, states); err != nil {
			return err
		}
		job.SetMemory(s.memoryForLayers())
	}
	return nil
}

// forgetSearch empties the table of all but the roots. The workers' stacks are empty.
func (s *Solver) forgetSearch(ctx context.Context, states []game.State) error {
	s.table.Free(s.budget)
	s.install(table.Empty(), 0)
	for _, w := range s.workers {
		w.reportCounts()
	}
	s.positions.Store(0)
	s.entries.Store(0)
	s.roots = s.roots[:0]
	return s.withRestarts(ctx, func() error { return s.setRoots(states) })
}

// Layers need far less memory than the search, and are quicker to save and to list in order. But they sort every move,
// where the search only looks it up. So a solve that is not saved takes to them only for the sake of memory: when its
// table holds one part in lateShare of that or, if the game seems too large to search, one in earlyShare.
// A table of under one part in keptShare is kept meanwhile, in case the game turns out to have no layers.
const (
	earlyShare = 64
	keptShare  = 16
	lateShare  = 4
)

// searchBeforeLayers searches a root, unless that ends with errTryLayers.
func (s *Solver) searchBeforeLayers(ctx context.Context, root game.Position) error {
	// Where moves pass over layers they are mostly many, and the search is then far quicker, as long as it has memory.
	if s.notByDepth {
		s.searchUpTo = 0
		return s.searchWithCheckpoints(ctx)
	}
	s.searchUpTo = s.positions.Load() + s.SearchFirst
	s.searchMemory = s.limits.Memory / earlyShare
	err := s.searchWithCheckpoints(ctx)
	if err != errTryLayers || s.Checkpoint != nil || s.seemsTooLarge(ctx, root) {
		return err
	}
	s.searchMemory = s.limits.Memory / lateShare
	if s.packed != nil { // a packed search is so much quicker that it goes on until it is out of memory
		s.searchUpTo = 0
	}
	return s.searchWithCheckpoints(ctx)
}

// seemsTooLarge guesses whether the search of a root would outgrow the memory that it may have.
func (s *Solver) seemsTooLarge(ctx context.Context, root game.Position) bool {
	estimate, ok := Growth(ctx, s.game, root)
	bytesPerPosition := float64(s.budget.Held()) / float64(s.positions.Load())
	room := float64(s.limits.Memory / lateShare)
	if s.packed != nil {
		const margin = 8 // the estimate is rough, and a packed search is given up only if it is sure to fail
		room = margin * float64(s.limits.Memory)
	}
	return ok && math.Pow(10, estimate.Digits)*bytesPerPosition > room
}

// isTimeForLayers reports whether the search has grown so large that layers may be better.
// In a solve that is saved, a game with many moves gains from them only once its table is far beyond the cache.
// That is still well short of layers.OneRunUpTo, so the order of Each does not depend on when the search stopped.
func (s *Solver) isTimeForLayers() bool {
	const (
		fewMoves        = 5 // for each position
		manyMovesFactor = 6 // how many times SearchFirst a game with more is searched
	)
	positions := s.positions.Load()
	if s.searchUpTo == 0 || positions <= s.searchUpTo {
		return false
	}
	if s.Checkpoint == nil {
		return s.budget.Held() > s.searchMemory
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

// heapBytes is the room that the Go heap needs beside layers, for buffers and their garbage.
const heapBytes = 12 << 20

// memoryForLayers gives what the table has left.
func (s *Solver) memoryForLayers() int64 {
	return max(s.limits.Memory-s.budget.Held()-heapBytes, s.limits.Memory/4)
}

func (s *Solver) layersConfig() layers.Config {
	return layers.Config{
		Game:      s.game,
		Codec:     s.codec,
		Budget:    s.budget,
		Memory:    s.memoryForLayers(),
		MaxDepth:  s.limits.MaxDepth,
		Workers:   len(s.workers),
		Status:    &s.inLayers,
		Expanding: s.offerProgress,
		Warn: func(fault *diag.Error) {
			if s.Warn != nil { // it may be set after a checkpoint has been restored
				s.Warn(fault)
			}
		},
	}
}

func (s *Solver) dropLayers() {
	if s.layered != nil {
		s.layered.Close()
		s.layered = nil
	}
}
