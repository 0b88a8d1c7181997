package session

import (
	"context"
	"fmt"
	"math"
	"strings"
	"sync"
	"time"

	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/solve"
)

// hopeless is the size, as a power of ten, past which a solve is warned of.
const hopeless = 11

// watchGrowth warns of a game that is plainly too large, if a solve is still running after a while.
// It has the solver warn of play that seems to have no end, too. It returns what ends the watch.
func (s *Session) watchGrowth(ctx context.Context, states []game.State) (stop func()) {
	if s.warn != nil {
		s.solver.Load().Warn = func(fault *diag.Error) { s.warn(strings.TrimSuffix(fault.Report(), "\n")) }
	}
	if s.warn == nil || len(states) != 1 || len(states[0]) != 1 || s.Rules.Traits.Serial || s.Rules.StartChangesGlobals {
		return func() {}
	}
	ctx, cancel := context.WithCancel(ctx)
	var watcher sync.WaitGroup
	watcher.Go(func() {
		select {
		case <-ctx.Done():
		case <-time.After(2 * time.Second):
			if g, ok := solve.Growth(ctx, s.game, states[0][0]); ok && g.Digits > hopeless {
				s.warn(fmt.Sprintf("this game is growing too fast to finish: %s after %s, %.1f times as many with each move, and play lasts %d moves or so. That suggests 10^%.0f positions.\n"+
					"  fix: ask only who wins, with grundy solve --quick, or take a smaller position",
					diag.Count(g.Positions, "position"), diag.Count(int64(g.Depth), "move"), g.Ratio, g.Length, math.Floor(g.Digits)))
			}
		}
	})
	return func() {
		cancel()
		watcher.Wait()
	}
}
