package layers

import (
	"context"
	"fmt"

	"github.com/grundy-dev/grundy/internal/game"
)

// The keys of a packed game are not in the order of its positions. So to list those in order, they are spelled out and
// sorted again: as many at a time as the memory holds, into a store of their own, from which they are then merged.

// resorter is one such sort.
type resorter struct {
	*workspace
	memory int64
	bounds bounds
	sorted []*cursor // one for each lot that has been sorted

	rowValues []uint64 // of w.parents, the positions that have no keys yet
}

// eachUnpacked is eachInOrder for the cursors of a packed game. It visits positions as the game itself writes them.
func (j *Job) eachUnpacked(ctx context.Context, cursors []*cursor, visit visitor) error {
	memory := memoryForSteps(j.config.Memory) / 2 // a damaged piece may have to be made again meanwhile
	store := newSpillStore(j.config.Budget, j.memoryForPieces())
	defer store.clear()
	s := &resorter{workspace: newWorkspace(store, j.config.Budget, j.config.Codec), memory: memory}
	defer s.release()
	s.player = &player{}
	if err := s.widen(j.plan.Scheme.PackedFor); err != nil {
		return err
	}

	var spelled game.Position
	for _, c := range cursors {
		err := eachInOrder(ctx, []*cursor{c}, func(key game.Position, value uint64) error {
			spelled = j.player.packed.Position(spelled, key)
			return s.add(spelled, value)
		})
		if err != nil {
			return err
		}
		*c = cursor{} // lets go of its buffers
	}
	if err := s.makeKeys(); err != nil {
		return err
	}
	if err := s.sortLot(); err != nil {
		return err
	}
	s.release()
	return eachInOrder(ctx, s.sorted, visit)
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

	lot := &part{Count: int64(len(ranks))}
	lot.Keys, err = s.writeKeys(fmt.Sprint(len(s.sorted), keysPiece), keys, s.layout.width)
	if err != nil {
		return err
	}
	lot.Values, err = s.writeValues(fmt.Sprint(len(s.sorted), valuesPiece), s.chunk.items)
	justRead := func(_ context.Context, read func() error) error { return read() }
	s.sorted = append(s.sorted, &cursor{reader: &s.pieces, mend: justRead, layout: s.layout, parts: []*part{lot}})
	s.keys.empty()
	s.values.empty()
	return err
}
