package solve

import (
	"context"
	"errors"
	"slices"

	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/solve/table"
)

// The defaults of Solver.SmallUpTo and Solver.SearchFirst.
const (
	smallUpTo   = 2000
	searchFirst = 1 << 18
)

// errCycle is the reason for which the search hands over to the graph.
var errCycle = errors.New("a position can recur")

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
	if s.Cluster != nil && !s.layered.IsSolved() {
		return s.solveOnCluster(ctx, states)
	}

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
