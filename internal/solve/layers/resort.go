package layers

import (
	"context"
	"errors"
	"fmt"

	"github.com/grundy-dev/grundy/internal/game"
)

// To list a run in order is to merge its layers, but two things may have to be done first. Both write lots, each of as
// many positions as the memory holds, into a store of their own.
//
//   - The keys of a packed game are not in the order of its positions. So those are spelled out, and sorted again.
//   - Each layer or lot that is being merged takes memory. So if there are too many, some are merged beforehand.

// resorter makes lots.
type resorter struct {
	*workspace
	memory int64
	bounds bounds
	lots   []lot // that have been stored, and not yet taken
	stored int   // counts all that have been stored, to name their pieces

	rowValues []uint64 // of w.parents, the positions that have no keys yet
}

// eachResorted is eachInOrder for any of a job's cursors. It visits positions as the game itself writes them.
func (j *Job) eachResorted(ctx context.Context, cursors []*cursor, visit visitor) (err error) {
	memory := memoryForSteps(j.config.Memory) / 2 // a damaged piece may have to be made again meanwhile
	store := newSpillStore(j.config.Budget, j.memoryForPieces())
	defer store.clear()
	s := &resorter{workspace: newWorkspace(store, j.config.Budget, j.config.Codec), memory: memory}
	defer s.release()
	s.player = &player{layout: j.player.layout}
	if j.player.packed != nil {
		cursors, err = s.spellOut(ctx, j.player, cursors)
		if err != nil {
			return err
		}
	}
	for most := j.mostCursors(s.layout); len(cursors) > most; {
		count := min(most, len(cursors)-most+1) // no more than need be
		merged, err := s.mergeCursors(ctx, cursors[:count])
		if err != nil {
			return err
		}
		cursors = append(cursors[count:], merged)
	}
	s.release()
	return eachInOrder(ctx, cursors, visit)
}

// spellOut turns cursors of a packed game's keys into cursors of its positions.
func (s *resorter) spellOut(ctx context.Context, of *player, keyed []*cursor) (cursors []*cursor, err error) {
	if err := s.widen(of.scheme.PackedFor); err != nil {
		return nil, err
	}
	var spelled game.Position
	for _, c := range keyed {
		err := eachInOrder(ctx, []*cursor{c}, func(key game.Position, value uint64) error {
			spelled = of.packed.Position(spelled, key)
			return s.add(spelled, value)
		})
		if err != nil {
			return nil, err
		}
	}
	lots, err := s.takeLots()
	for _, one := range lots {
		cursors = append(cursors, s.newCursor([]lot{one}))
	}
	return cursors, err
}

// mergeCursors gives one cursor in place of some.
func (s *resorter) mergeCursors(ctx context.Context, some []*cursor) (*cursor, error) {
	var spent []lot
	for _, c := range some {
		spent = append(spent, c.lots...)
	}
	if err := eachInOrder(ctx, some, s.add); err != nil {
		return nil, err
	}
	for _, old := range spent { // those of the job's own layers are not in this store, and so they stay
		if err := errors.Join(s.store.Remove(old.Keys.Name), s.store.Remove(old.Values.Name)); err != nil {
			return nil, err
		}
	}
	lots, err := s.takeLots() // the positions came in order, so each lot is above the one before
	return s.newCursor(lots), err
}

// takeLots gives the lots of all the positions that have been added since it was last called.
func (s *resorter) takeLots() ([]lot, error) {
	if err := s.makeKeys(); err != nil {
		return nil, err
	}
	err := s.sortLot()
	lots := s.lots
	s.lots = nil
	return lots, err
}

func (s *resorter) newCursor(lots []lot) *cursor {
	justRead := func(_ context.Context, read func() error) error { return read() }
	return &cursor{reader: &s.pieces, mend: justRead, lots: lots}
}

// widen ends the lot, and makes a layout that some more positions fit.
func (s *resorter) widen(positions []game.Position) error {
	if err := s.sortLot(); err != nil {
		return err
	}
	for _, p := range positions {
		s.bounds.add(p)
	}
	columns, _ := s.bounds.columns(0) // keys of any width will do here
	s.layout = newLayout(columns)
	return nil
}

func (s *resorter) add(p game.Position, value uint64) error {
	if len(s.rowValues) == batchSize || len(p) > len(s.layout.words) {
		if err := s.makeKeys(); err != nil {
			return err
		}
	}
	if len(p) > len(s.layout.words) {
		if err := s.widen([]game.Position{p}); err != nil {
			return err
		}
	}
	s.layout.addRow(&s.parents, p)
	s.rowValues = append(s.rowValues, value)
	return nil
}

// makeKeys moves the rows into the lot.
func (s *resorter) makeKeys() error {
	keys, fit := s.layout.keys(&s.scratch, &s.parents)
	if !fit {
		var positions []game.Position
		for i := range s.rowValues {
			positions = append(positions, s.layout.position(&s.parents, i))
		}
		if err := s.widen(positions); err != nil {
			return err
		}
		s.parents = rows{}
		for _, p := range positions {
			s.layout.addRow(&s.parents, p)
		}
		keys, _ = s.layout.keys(&s.scratch, &s.parents)
	}
	if err := s.keys.add(s.budget, keys); err != nil {
		return err
	}
	if err := s.values.add(s.budget, s.rowValues); err != nil {
		return err
	}
	s.parents.reset()
	s.rowValues = s.rowValues[:0]
	if len(s.values.items) < sizesFor(s.memory, 1, s.layout.width).room {
		return nil
	}
	return s.sortLot()
}

// sortLot stores the keys in hand, in order, with their values.
func (s *resorter) sortLot() error {
	if len(s.values.items) == 0 {
		return nil
	}
	keys, ranks, err := s.sorter.ranked(s.keys.items, s.layout.width)
	if err != nil {
		return err
	}
	if err := s.chunk.resize(s.budget, len(ranks)); err != nil {
		return err
	}
	for i, rank := range ranks {
		s.chunk.items[rank] = s.values.items[i]
	}

	made := &part{Count: int64(len(ranks))}
	made.Keys, err = s.writeKeys(fmt.Sprint(s.stored, keysPiece), keys, s.layout.width)
	if err != nil {
		return err
	}
	made.Values, err = s.writeValues(fmt.Sprint(s.stored, valuesPiece), s.chunk.items)
	s.stored++
	s.lots = append(s.lots, lot{made, s.layout})
	s.keys.empty()
	s.values.empty()
	return err
}
