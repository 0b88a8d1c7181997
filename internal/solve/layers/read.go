package layers

import (
	"context"
	"slices"

	"github.com/grundy-dev/grundy/internal/game"
)

// Lookup gives the value of a position as a word, if a layer has it. The job must be solved.
func (j *Job) Lookup(p game.Position) (value uint64, found bool, err error) {
	grades := gradesOf(p)
	for _, l := range j.layers {
		if !l.grades.overlaps(grades) {
			continue
		}
		holder, index, err := j.reader.find(j.store, l, p)
		if err != nil {
			return 0, false, err
		}
		if holder == nil {
			continue
		}
		_, values, err := j.reader.readAll(j.store, holder)
		if err != nil {
			return 0, false, err
		}
		return valueAt(values, index), true, nil
	}
	return 0, false, nil
}

// Each visits every position of a solved job with its value, until a visit fails.
// They come a layer at a time, each in the order of game.Order; first marks a layer's first.
func (j *Job) Each(ctx context.Context, visit func(p game.Position, value uint64, first bool) error) error {
	var p game.Position
	for _, l := range j.layers {
		for k, e := range l.extents {
			if err := ctx.Err(); err != nil {
				return err
			}
			keys, values, err := j.reader.readAll(j.store, e)
			if err != nil {
				return err
			}
			for i, key := range keys {
				p = l.layout.Position(p, key)
				if err := visit(p, valueAt(values, i), k == 0 && i == 0); err != nil {
					return err
				}
			}
		}
	}
	return nil
}

// reader reads extents, for one goroutine. What it gives holds until its next call.
type reader struct {
	extent *extent // the last that it read, whose keys it need not decode again
	keys   []uint64

	keyBytes, valueBytes []byte // buffers for what is read from the file
}

func (r *reader) readKeys(store *spillStore, e *extent) ([]uint64, error) {
	if r.extent == e {
		return r.keys, nil
	}
	encoded, err := store.get(e.keys, &r.keyBytes)
	if err != nil {
		return nil, err
	}
	r.extent = e
	r.keys = slices.Grow(r.keys[:0], e.count)[:e.count]
	decodeKeys(r.keys, e.first, encoded)
	return r.keys, nil
}

// readAll gives an extent's keys, and its values as valueAt reads them.
func (r *reader) readAll(store *spillStore, e *extent) (keys []uint64, values []byte, err error) {
	keys, err = r.readKeys(store, e)
	if err != nil {
		return nil, nil, err
	}
	values, err = store.get(e.values, &r.valueBytes)
	return keys, values, err
}

// find gives the extent of a layer that holds a position, and its index there. The extent is nil if none does.
func (r *reader) find(store *spillStore, l *layer, p game.Position) (holder *extent, index int, err error) {
	key, fits := l.layout.Number(p)
	if !fits {
		return nil, 0, nil
	}
	at := firstReaching(l.extents, key)
	if at == len(l.extents) || key < l.extents[at].first {
		return nil, 0, nil
	}
	keys, err := r.readKeys(store, l.extents[at])
	if err != nil {
		return nil, 0, err
	}
	index, found := slices.BinarySearch(keys, key)
	if !found {
		return nil, 0, nil
	}
	return l.extents[at], index, nil
}
