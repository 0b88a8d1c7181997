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

const (
	// growthDelay is how long a solve runs before its size is estimated, which takes time itself.
	growthDelay = 2 * time.Second
	// hopelessDigits is the size, as a power of ten, past which a solve is warned of.
	hopelessDigits = 11
)

// watchGrowth warns of a game that is plainly too large, if a solve is still running after a while.
// It has the solver warn of play that seems to have no end, too. It returns what ends the watch.
func (s *Session) watchGrowth(ctx context.Context, states []game.State) (stop func()) {
	if s.warn == nil {
		return func() {}
	}
	s.solver.Load().Warn = s.warnOf
	isOnePosition := len(states) == 1 && len(states[0]) == 1
	// The estimate runs the rules beside the solver, in a copy of its own.
	if !isOnePosition || s.Rules.Traits.Serial || s.Rules.StartChangesGlobals {
		return func() {}
	}
	ctx, cancel := context.WithCancel(ctx)
	var watcher sync.WaitGroup
	watcher.Go(func() {
		select {
		case <-ctx.Done():
		case <-time.After(growthDelay):
			s.warnOfGrowth(ctx, states[0][0])
		}
	})
	return func() {
		cancel()
		watcher.Wait()
	}
}

func (s *Session) warnOf(fault *diag.Error) { s.warn(strings.TrimSuffix(fault.Report(), "\n")) }

func (s *Session) warnOfGrowth(ctx context.Context, root game.Position) {
	growth, estimated := solve.Growth(ctx, s.game, root)
	if !estimated || growth.Digits <= hopelessDigits {
		return
	}
	const format = "this game is growing too fast to finish: %s after %s, %.1f times as many with each move, " +
		"and play lasts %d moves or so. That suggests 10^%.0f positions.\n" +
		"  fix: ask only who wins, with grundy solve %v, or take a smaller position"
	positions := diag.Count(growth.Positions, "position")
	depth := diag.Count(int64(growth.Depth), "move")
	digits := math.Floor(growth.Digits)
	s.warn(fmt.Sprintf(format, positions, depth, growth.Ratio, growth.Length, digits, diag.Option("quick")))
}
