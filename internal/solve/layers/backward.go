package layers

import (
	"context"
	"math/bits"
	"slices"
)

// To look up where each move leads would read the later layers at random. So the runs of a layer are taken as questions.
// Each part of each target answers those in its range, for all the runs at once. Each part of the layer then collects the
// answers to its own runs, and follows its links. Every key is read a fixed number of times, however small the memory.

// answer makes a piece of the values of the keys in hand that an earlier layer's runs have, in the order of those runs.
// The label of a block is the ordinal of its run, counted from 1.
func (w *workspace) answer(ctx context.Context, s step) (*ref, error) {
	l, asker := w.plan.Layers[s.Layer], w.plan.Layers[s.Asker]
	index, err := w.indexKeys()
	if err != nil {
		return nil, err
	}
	return w.writer.write(w.store, w.plan.pieceName(asker, s.Place, answersPiece), 1, func() error {
		return asker.eachSpan(l, func(piece *ref, ordinal int, span *span) error {
			if err := ctx.Err(); err != nil {
				return err
			}
			label := []uint64{uint64(ordinal) + 1}
			return w.eachKeys(piece, span.Blocks, l.rangeOf(s.Part), func(keys []uint64) error {
				values := resized(&w.scratch, len(keys)/index.width)
				if !index.find(values, keys) {
					return errUnsteady
				}
				for i, at := range values {
					values[i] = w.values.items[at]
				}
				return w.writer.add(label, w.valueCoder.encode(values))
			})
		})
	})
}

// keyIndex is a hash table of a part's keys.
type keyIndex struct {
	keys  []uint64
	width int
	slots []uint32 // each is the index of a key plus 1, or 0; their count is a power of two
	shift int      // takes a hash to a slot
}

func (w *workspace) indexKeys() (*keyIndex, error) {
	x := &keyIndex{keys: w.keys.items, width: w.layout.width}
	count := len(x.keys) / x.width
	slotBits := bits.Len(uint(count)) + 1
	if err := w.indices.resize(w.budget, 1<<slotBits); err != nil {
		return nil, err
	}
	x.slots, x.shift = w.indices.items, 64-slotBits
	clear(x.slots)
	mask := uint64(len(x.slots) - 1)
	for i := range count {
		at := hashOf(keyAt(x.keys, x.width, i)) >> x.shift
		for x.slots[at] != 0 {
			at = (at + 1) & mask
		}
		x.slots[at] = uint32(i + 1)
	}
	return x, nil
}

// find sets the index of each of some keys, and reports whether all were found.
func (x *keyIndex) find(indices, keys []uint64) bool {
	// The first slot of each is read in a loop of its own, so that the waits for memory overlap.
	for i := range indices {
		indices[i] = uint64(x.slots[hashOf(keyAt(keys, x.width, i))>>x.shift])
	}
	mask := uint64(len(x.slots) - 1)
	for i, slot := range indices {
		if x.width == 1 && slot != 0 && x.keys[slot-1] == keys[i] {
			indices[i]--
			continue
		}
		key := keyAt(keys, x.width, i)
		at := hashOf(key) >> x.shift
		for x.slots[at] != 0 && !slices.Equal(key, keyAt(x.keys, x.width, int(x.slots[at]-1))) {
			at = (at + 1) & mask
		}
		if x.slots[at] == 0 {
			return false
		}
		indices[i] = uint64(x.slots[at] - 1)
	}
	return true
}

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
