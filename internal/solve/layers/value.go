package layers

import "context"

// value makes the values of a part, and leaves them in hand.
func (w *workspace) value(ctx context.Context, s step) (*ref, error) {
	l := w.plan.Layers[s.Layer]
	part := l.Parts[s.Part]
	ordinal := 0
	for _, earlier := range l.Parts[:s.Part] {
		ordinal += len(earlier.Moves.Runs)
	}
	w.values.empty()
	for i, r := range part.Moves.Runs {
		if err := w.collectAnswers(ctx, l, ordinal+i); err != nil {
			return nil, err
		}
		if len(w.chunk.items) != r.Count {
			return nil, errUnsteady
		}
		v := &valuer{workspace: w, ofKeys: w.chunk.items}
		err := w.reader.read(w.store, part.Moves.Piece, func() error { return w.reader.each(r.Links, v.valueBlock) })
		if err != nil {
			return nil, err
		}
	}
	return w.writeValues(w.plan.pieceName(l, s.Part, valuesPiece), w.values.items)
}

// collectAnswers fills the chunk with the values of a run's keys. The answers come in the order of those keys.
func (w *workspace) collectAnswers(ctx context.Context, l *layer, ordinal int) error {
	w.chunk.empty()
	collect := func(_ []uint64, block []byte) error { return w.chunk.add(w.budget, w.valueCoder.decode(block)) }
	for _, piece := range l.Answers {
		err := w.reader.read(w.store, piece, func() error {
			from, err := w.reader.search(piece.allBlocks(), []uint64{uint64(ordinal)})
			if err != nil {
				return err
			}
			to, err := w.reader.search(blockRange{From: from, To: piece.Blocks}, []uint64{uint64(ordinal) + 1})
			if err != nil {
				return err
			}
			return w.reader.each(blockRange{From: from, To: to}, collect)
		})
		if err != nil {
			return err
		}
	}
	return ctx.Err()
}
