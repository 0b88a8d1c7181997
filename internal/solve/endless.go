package solve

import (
	"context"
	"errors"
	"iter"
	"slices"

	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/sys/offheap"
)

// Rules that forget a bound, such as [n - 1, n - 2], reach every limit, and more memory will not help.
// Nothing can prove that play has no end, so this file never stops a solve. It only
// warns when a line has grown long, and rewords the error of a limit that was reached anyway.

// Diagnoser is a game that can tell from a line of play that it seems to have no end.
type Diagnoser interface {
	// Endless says why, or gives nil. The positions are evenly spaced along the
	// later part of a line of so many moves, in the order of play.
	Endless(ctx context.Context, positions []game.Position, moves int64) *diag.Error
}

// sample is some positions of a line of play, as a Diagnoser takes them.
type sample struct {
	positions []game.Position
	moves     int64
}

const (
	sampleSize = 5
	// A line is first looked at when it is firstLook moves long,
	// and again each time that it is lookGrowth times longer.
	firstLook  = 1 << 12
	lookGrowth = 8
)

func isLimit(err error) bool { return diag.From(err).Kind == diag.Limit }

// sampleOf samples the later half of a line of so many moves, which it is given from the end.
// It leaves out the huge positions at that end. It gives nil if the line is too short.
func (s *Solver) sampleOf(line iter.Seq[uint64], moves int64) *sample {
	taken := &sample{moves: moves}
	var back int64 // moves from the last position that is not huge
	for reference := range line {
		if back == 0 && s.table.IsHuge(reference) {
			taken.moves--
			continue
		}
		// Any long stride will do, so a very long line is not walked far.
		const longestStride = 1 << 16
		stride := min(max(taken.moves/2/(sampleSize-1), 1), longestStride)
		if back%stride == 0 {
			taken.positions = append(taken.positions, s.positionAt(nil, reference))
		}
		if len(taken.positions) == sampleSize {
			slices.Reverse(taken.positions)
			return taken
		}
		back++
	}
	return nil
}

// sampleLine samples the worker's stack. It gives nil if that is too short.
func (w *worker) sampleLine() *sample { return w.sampleOf(w.line, w.depth) }

// sampleLine samples a line that leads to the node that was expanded last. It gives nil if that is too short.
func (g *graph) sampleLine() *sample {
	// Nodes are numbered as they are found, so each has a parent before it.
	// To find that takes a scan, which is bounded.
	const mostScanned = 1 << 22
	if len(g.ends) == 0 {
		return nil
	}
	child := uint32(len(g.ends) - 1)
	line := []uint64{g.nodes[child]}
	scanned := 0
	for node := child; node > 0 && scanned < mostScanned; {
		node--
		entries, _ := g.movesOf(node)
		scanned += 1 + len(entries)
		if slices.Contains(entries, nodeEntry(int(child))) {
			child = node
			line = append(line, g.nodes[node])
		}
		if len(line) > lookGrowth*firstLook {
			break
		}
	}
	return g.sampleOf(slices.Values(line), int64(len(line)-1))
}

// endless asks the game why a line seems to have no end. It gives nil if the game cannot say.
func (s *Solver) endless(ctx context.Context, line *sample) *diag.Error {
	diagnoser, is := s.game.(Diagnoser)
	if !is || line == nil {
		return nil
	}
	return diagnoser.Endless(ctx, line.positions, line.moves)
}

// isTimeToWarn reports whether a line has grown enough to be looked at again.
func (s *Solver) isTimeToWarn(moves int64) bool {
	if s.Warn == nil || s.warned || moves < s.lookAt {
		return false
	}
	s.lookAt = moves * lookGrowth
	return true
}

func (s *Solver) warnIfEndless(ctx context.Context, line *sample) {
	if fault := s.endless(ctx, line); fault != nil {
		s.warned = true
		s.Warn(fault.Notef("the search goes on, in case play does end"))
	}
}

// diagnose rewords the error of a limit, if it was reached because play seems to have no end.
func (s *Solver) diagnose(ctx context.Context, err error) error {
	if !isLimit(err) {
		return err
	}
	endless := s.endless(context.WithoutCancel(ctx), s.stopped)
	if endless == nil {
		return err
	}
	fault := diag.From(err)
	fault.Message += ", and " + endless.Message
	fault.Fix = endless.Fix
	// Callers answer ErrFull with advice about memory.
	if errors.Is(err, offheap.ErrFull) {
		fault.Cause = nil
	}
	return fault
}
