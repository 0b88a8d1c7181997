package solve

import (
	"context"

	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/solve/table"
)

// rekeying is the move of a solver's positions from the table of one packing to that of another.
type rekeying struct {
	old      *table.Table
	from, to game.Packed // nil where positions are not packed
}

// translator turns references to the old table into what the new one holds, for one goroutine.
type translator struct {
	*rekeying
	held, position, key game.Position
	misfits             []game.Position
}

// translate gives what holds until its next call. If the position has no key, it notes that and reports false.
func (t *translator) translate(reference uint64) (game.Position, bool) {
	t.held = t.old.Position(t.held, reference)
	p := t.held
	if t.from != nil {
		t.position = t.from.Position(t.position, t.held)
		p = t.position
	}
	if t.to == nil {
		return p, true
	}
	key, fits := t.to.Key(t.key, p)
	if !fits {
		t.misfits = append(t.misfits, append(game.Position{}, p...))
		return nil, false
	}
	t.key = key
	return key, true
}

// asMoves writes the translations of some references as moves of Varied width. It fails with a game.Misfit.
func (t *translator) asMoves(words []int64, references []uint64) ([]int64, error) {
	words = words[:0]
	for _, reference := range references {
		p, _ := t.translate(reference)
		words = append(words, int64(len(p)))
		words = append(words, p...)
	}
	if len(t.misfits) > 0 {
		return nil, &game.Misfit{Positions: t.misfits}
	}
	return words, nil
}

// rekey changes to another packing, which is nil for none. The workers' stacks are empty.
// If it fails, nothing has changed. It fails with a game.Misfit if the table has positions that have no key.
func (s *Solver) rekey(ctx context.Context, to game.Packed) error {
	if err := ctx.Err(); err != nil || to == s.packed {
		return err
	}
	r := &rekeying{old: s.table, from: s.packed, to: to}
	filled := s.filledSlots()

	// The new table may change form as it fills, and must not meet references to the old one then.
	roots := s.roots
	s.roots = nil
	var nodes []uint64
	if s.graph != nil {
		nodes, s.graph.nodes = s.graph.nodes, nil
	}
	if r.old.HasCells() { // its values may not all have codes, so the new table must not be narrow yet
		palette := s.palette
		s.palette = nil
		defer func() { s.palette = palette }()
	}
	s.install(table.Empty(), 0)
	err := s.fillFrom(ctx, r, s.positions.Load()+int64(len(nodes)))
	if err == nil {
		err = s.translateRoots(r, roots)
	}
	s.roots = roots
	if s.graph != nil {
		s.graph.nodes = nodes
	}
	if err != nil {
		s.table.Free(s.budget)
		s.install(r.old, filled)
		return err
	}

	t := translator{rekeying: r}
	for i, reference := range nodes {
		p, _ := t.translate(reference) // a node's cell is not 0, so it has been copied
		nodes[i] = s.table.ReferenceOf(&s.workers[0].inserter, p)
	}
	r.old.Free(s.budget)
	s.closePacked()
	s.packed = to
	for _, w := range s.workers {
		w.batch[0] = nil // it was written in the old way
	}
	return nil
}

// fillFrom copies the cells of the old table that are not 0, of which there are about so many.
func (s *Solver) fillFrom(ctx context.Context, r *rekeying, count int64) error {
	const (
		sampleSize    = 256
		leastPerShare = 1 << 12 // positions that are worth another worker
	)
	// A sample tells the table its form and its size at once.
	t := translator{rekeying: r}
	words, err := t.asMoves(nil, r.old.Sample(sampleSize))
	if err != nil {
		return err
	}
	box := table.EmptyBox()
	box.AddMoves(words, game.Varied)
	if !box.IsEmpty() {
		if err := s.reshape(box, count); err != nil {
			return err
		}
	}
	shares := min(len(s.workers), 1+int(count/leastPerShare))
	return s.inParallel(shares, func(i int, w *worker) error { return w.copyShare(ctx, r, i, shares) })
}

// copyShare is one worker's share of fillFrom.
func (w *worker) copyShare(ctx context.Context, r *rekeying, index, shares int) error {
	t := translator{rekeying: r}
	var block []uint64
	var words []int64
	copyBlock := func() (err error) {
		w.pauseIfAsked()
		words, err = t.asMoves(words, block)
		if err != nil {
			return err
		}
		if err := w.push(words, game.Varied); err != nil {
			return err
		}
		for i, moved := range w.stack {
			w.table.Store(&w.inserter, moved, r.old.Load(block[i])) // it cannot fail: rekey has seen to the codes
		}
		w.stack = w.stack[:0]
		block = block[:0]
		return ctx.Err()
	}
	for reference := range r.old.ShareOfReferences(index, shares) {
		if r.old.Load(reference) == 0 {
			continue
		}
		block = append(block, reference)
		if len(block) < blockSize {
			continue
		}
		if err := copyBlock(); err != nil {
			return err
		}
	}
	return copyBlock()
}

// translateRoots makes the references among some entries refer to the new table. If it fails, none has changed.
func (s *Solver) translateRoots(r *rekeying, roots []uint64) error {
	var references []uint64
	for _, entry := range roots {
		if !table.IsValue(entry) {
			references = append(references, entry)
		}
	}
	t := translator{rekeying: r}
	words, err := t.asMoves(nil, references)
	if err != nil {
		return err
	}
	first := s.workers[0]
	if err := first.push(words, game.Varied); err != nil {
		return err
	}
	moved := first.stack
	for i, entry := range roots {
		if !table.IsValue(entry) {
			roots[i] = moved[0]
			moved = moved[1:]
		}
	}
	first.stack = first.stack[:0]
	return nil
}
