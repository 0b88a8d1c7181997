package solve

import (
	"context"
	"errors"
	"slices"

	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/solve/table"
)

// A game that is game.Packable is played on keys, once the solve has grown large enough to repay compiling it again.
// The table then holds keys in place of positions, and the workers expand keys. Nothing else knows of them: what
// comes in goes through keyOf, and what goes out, through positionAt.

const (
	// mostPackings bounds the time that is spent on a game whose positions keep outgrowing their keys.
	mostPackings = 30
	// packingSample is the most positions that Pack is shown from one source: the table, a stack, or the roots.
	packingSample = 4096
)

// positionAt reads the position of a reference. It reuses the memory of into.
func (s *Solver) positionAt(into game.Position, reference uint64) game.Position {
	if s.packed == nil {
		return s.table.Position(into, reference)
	}
	return s.packed.Position(into, s.table.Position(nil, reference))
}

// keyOf gives what the table holds for a position. It reports false if the position has no key.
func (s *Solver) keyOf(p game.Position) (key game.Position, fits bool) {
	if s.packed == nil {
		return p, true
	}
	return s.packed.Key(nil, p)
}

// packFirst packs the game, if it can be, for the positions that have been met so far.
func (s *Solver) packFirst(ctx context.Context) error {
	if _, can := s.game.(game.Packable); !can {
		return nil
	}
	positions := append(s.unsolvedSample, s.sampleEntries(s.roots)...)
	s.unsolvedSample = nil
	for _, reference := range s.table.Sample(packingSample) {
		positions = s.appendUnlessHuge(positions, reference)
	}
	return s.pack(ctx, positions)
}

// sampleEntries gives the positions of some of the references among some entries.
func (s *Solver) sampleEntries(entries []uint64) (positions []game.Position) {
	if _, can := s.game.(game.Packable); !can {
		return nil
	}
	references := slices.DeleteFunc(slices.Clone(entries), table.IsValue)
	stride := len(references)/packingSample + 1
	for i := 0; i < len(references); i += stride {
		positions = s.appendUnlessHuge(positions, references[i])
	}
	return positions
}

// appendUnlessHuge keeps a sample from taking much memory. A huge position is met again as a misfit.
func (s *Solver) appendUnlessHuge(positions []game.Position, reference uint64) []game.Position {
	if s.table.IsHuge(reference) {
		return positions
	}
	return append(positions, s.positionAt(game.Position{}, reference))
}

// pack changes to a packing that also has keys for some more positions. If there is none, it gives packing up.
func (s *Solver) pack(ctx context.Context, positions []game.Position) error {
	earlier := s.packed
	for {
		var next game.Packed
		if s.packings < mostPackings {
			s.packings++
			next = s.game.(game.Packable).Pack(ctx, positions, earlier)
		}
		if earlier != s.packed { // it was made in the last turn, and never used
			earlier.Close()
		}
		err := s.rekey(ctx, next)
		var misfit *game.Misfit
		if errors.As(err, &misfit) { // the table has positions that the sample gave no sign of
			positions = misfit.Positions
			earlier = next
			continue
		}
		if err != nil && next != nil {
			next.Close()
		}
		return err
	}
}

// unpack gives packing up, between solves.
func (s *Solver) unpack(ctx context.Context) error {
	s.working.RLock()
	defer s.working.RUnlock()
	return s.rekey(ctx, nil)
}

// closePacked releases the packed game, and the workers' expanders of it.
func (s *Solver) closePacked() {
	if s.packed == nil {
		return
	}
	for _, w := range s.workers {
		w.ofKeys.close()
	}
	s.packed.Close()
	s.packed = nil
}
