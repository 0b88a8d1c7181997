package layers

import (
	"context"
	"slices"
)

// To look up where each move leads would read the later layers at random. So the runs of a layer are taken as
// questions. Each part of each target answers those in its range, for all the runs at once. Each part of the layer then
// collects the answers to its own runs, and follows its links. So every key is read a fixed number of times.

// question is the keys of one run that are in the range of the part in hand. They lie in the chunk.
type question struct {
	ordinal    int // of the run
	start, end int // in words
	next       int // the keys before this have been answered
}

// answer makes a piece of the values of the keys in hand that an earlier layer's runs have, in the order of those runs.
// The label of a block is the ordinal of its run, counted from 1.
func (w *workspace) answer(ctx context.Context, s step) (*ref, error) {
	questions, err := w.readQuestions(ctx, s)
	if err != nil {
		return nil, err
	}
	if !w.answerInPlace(questions) {
		return nil, errUnsteady
	}
	width := w.layout.width
	name := w.plan.pieceName(w.plan.Layers[s.Asker], s.Place, answersPiece)
	return w.writer.write(w.store, name, 1, func() error {
		for _, q := range questions {
			label := []uint64{uint64(q.ordinal) + 1}
			for answered := range slices.Chunk(w.chunk.items[q.start:q.end], blockItems*width) {
				values := answered[:len(answered)/width]
				for i := 1; width > 1 && i < len(values); i++ {
					values[i] = answered[i*width]
				}
				if err := w.writer.add(label, w.valueCoder.encode(values)); err != nil {
					return err
				}
			}
		}
		return nil
	})
}

func (w *workspace) readQuestions(ctx context.Context, s step) (questions []question, err error) {
	l := w.plan.Layers[s.Layer]
	w.chunk.empty()
	addKeys := func(keys []uint64) error { return w.chunk.add(w.budget, keys) }
	err = w.plan.Layers[s.Asker].eachSpan(l, func(piece *ref, ordinal int, span *span) error {
		start := len(w.chunk.items)
		if err := w.eachKeys(piece, span.Blocks, l.rangeOf(s.Part), addKeys); err != nil {
			return err
		}
		if end := len(w.chunk.items); end > start {
			questions = append(questions, question{ordinal: ordinal, start: start, end: end, next: start})
		}
		return ctx.Err()
	})
	return questions, err
}

// answerInPlace puts the value of each key of the questions in place of its first word, and reports whether all had
// one. A hash table of the whole part would be far larger than the processor's cache. So it takes a tile of the part at
// a time, and since each question is in order, the keys that fall in a tile are the next few of each.
func (w *workspace) answerInPlace(questions []question) bool {
	width := w.layout.width
	t := &w.tile
	for start := 0; start < len(w.values.items); start += tileKeys {
		end := min(start+tileKeys, len(w.values.items))
		t.fill(w.keys.items[start*width:end*width], w.values.items[start:end])
		for i := range questions {
			q := &questions[i]
			q.next += t.answer(w.chunk.items[q.next:q.end])
		}
	}
	// A key that no tile has holds up the rest of its question.
	return !slices.ContainsFunc(questions, func(q question) bool { return q.next < q.end })
}

// A tile's table is mostly empty, so that a key is nearly always in the first slot that is tried.
const (
	tileKeys     = 1 << 12
	tileSlotBits = 15
	tileSlots    = 1 << tileSlotBits
)

// tile is a hash table of some neighbouring keys of a part.
type tile struct {
	keys, values []uint64
	width        int
	slots        [tileSlots]uint16 // each is the index of a key plus 1, or 0
}

func (t *tile) fill(keys, values []uint64) {
	t.keys, t.values, t.width = keys, values, len(keys)/len(values)
	clear(t.slots[:])
	for i := range values {
		hash := keys[i] * hashMultiplier
		if t.width > 1 {
			hash = hashOf(keyAt(keys, t.width, i))
		}
		at := hash >> (64 - tileSlotBits)
		for t.slots[at] != 0 {
			at = (at + 1) % tileSlots
		}
		t.slots[at] = uint16(i + 1)
	}
}

// answer puts values in place of some keys, up to the first that the tile lacks, and counts the words of those keys.
func (t *tile) answer(asked []uint64) (words int) {
	if t.width > 1 {
		return t.answerWide(asked)
	}
	keys, values := t.keys, t.values
	for i, key := range asked {
		at := key * hashMultiplier >> (64 - tileSlotBits)
		for t.slots[at] != 0 && keys[t.slots[at]-1] != key {
			at = (at + 1) % tileSlots
		}
		if t.slots[at] == 0 {
			return i
		}
		asked[i] = values[t.slots[at]-1]
	}
	return len(asked)
}

func (t *tile) answerWide(asked []uint64) (words int) {
	for ; words < len(asked); words += t.width {
		key := asked[words:][:t.width]
		at := hashOf(key) >> (64 - tileSlotBits)
		for t.slots[at] != 0 && !slices.Equal(key, keyAt(t.keys, t.width, int(t.slots[at]-1))) {
			at = (at + 1) % tileSlots
		}
		if t.slots[at] == 0 {
			break
		}
		key[0] = t.values[t.slots[at]-1]
	}
	return words
}
