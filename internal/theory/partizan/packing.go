package partizan

import (
	"context"

	"github.com/grundy-dev/grundy/internal/game"
)

// A game that is game.Packable is played on keys, once the search has grown large enough to repay compiling it again.
// The search stops with a game.Misfit whenever it needs other keys. The table is then rewritten, and it starts again
// from its root, with all the values that it has found.

const (
	leastPacked   = 4096 // positions
	packingSample = 4096 // the most positions that Pack is shown from the table, and the most misfits
	// mostPackings bounds the time that is spent on a game whose positions keep outgrowing their keys.
	mostPackings = 30
)

// played gives the game whose positions the table holds.
func (s *Search) played() game.Game {
	if s.packed != nil {
		return s.packed
	}
	return s.game
}

func (s *Search) isTimeToPack() bool { return s.packings == 0 && s.table.count >= leastPacked }

// keyOf gives what the table holds for a position. It runs within Store.Try.
func (s *Search) keyOf(p game.Position) game.Position {
	if s.packed == nil {
		return p
	}
	key, fits := s.packed.Key(nil, p)
	if !fits {
		s.store.fail(&game.Misfit{})
	}
	return key
}

// positionAt undoes keyOf.
func (s *Search) positionAt(e entry) game.Position {
	p := s.table.position(nil, e)
	if s.packed == nil {
		return p
	}
	return s.packed.Position(nil, p)
}

// repack changes to keys that also suit some more positions. If there are none, it gives packing up.
func (s *Search) repack(ctx context.Context, positions []game.Position) error {
	if s.packed == nil {
		positions = append(positions, s.sample()...)
	}
	earlier := s.packed
	for {
		var next game.Packed
		s.packings++
		if packable, can := s.game.(game.Packable); can && s.packings <= mostPackings {
			next = packable.Pack(ctx, positions, earlier)
		}
		if earlier != s.packed { // it was made in the last turn, and never used
			earlier.Close()
		}
		if next == nil && s.packed == nil {
			return nil
		}
		rewritten := newTable(s.store.budget)
		misfits, err := s.copyTable(ctx, rewritten, next)
		if err == nil && misfits == nil {
			s.use(next, rewritten)
			return nil
		}
		rewritten.close()
		if err != nil {
			if next != nil {
				next.Close()
			}
			return err
		}
		positions, earlier = misfits, next
	}
}

// sample gives positions from all over the table.
func (s *Search) sample() (positions []game.Position) {
	stride, index := s.table.count/packingSample+1, 0
	for e := range s.table.entries {
		if index%stride == 0 {
			positions = append(positions, s.positionAt(e))
		}
		index++
	}
	return positions
}

// copyTable puts the solved positions in another table, under the keys of a packed game unless that is nil.
// It gives some of those that have no key.
func (s *Search) copyTable(ctx context.Context, to *table, packed game.Packed) (misfits []game.Position, err error) {
	for e := range s.table.entries {
		if ctx.Err() != nil || len(misfits) == packingSample {
			break
		}
		if s.table.mark(e) == unsolved {
			continue
		}
		p := s.positionAt(e)
		key, fits := p, true
		if packed != nil {
			key, fits = packed.Key(nil, p)
		}
		if !fits {
			misfits = append(misfits, p)
			continue
		}
		copied, err := to.find(key)
		if err != nil {
			return nil, err
		}
		to.setMark(copied, s.table.mark(e))
	}
	return misfits, ctx.Err()
}

// use releases the present table and the keys that it holds, and goes on with others.
func (s *Search) use(packed game.Packed, t *table) {
	if s.expander != nil {
		s.expander.Close()
	}
	if s.packed != nil {
		s.packed.Close()
	}
	s.table.close()
	s.packed, s.table, s.expander = packed, t, nil
	s.expansion = game.Expansion{} // its slices may have been the expander's
}
