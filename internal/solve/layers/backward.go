package layers

import (
	"context"
	"slices"

	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/solve/table"
	"github.com/grundy-dev/grundy/internal/sys/offheap"
)

// To value a layer, the workers expand it again, since its moves were not kept. To look each successor up would
// read the next layer at random. So a worker makes many positions wait while it gathers their
// successors in a chunk. It then sorts the chunk, and reads all the values in one pass over the next layer.

var errUnsteady = diag.Inputf("a position had other moves when it was met again").
	Fixf("make the rules depend on their arguments alone")

// valuer values one worker's share of a layer.
type valuer struct {
	*workspace
	next     *layer // nil for the last
	combiner table.Combiner

	// pending holds each waiting position: a summary, and then its entries or, if it has no move, its value.
	// The entry of a successor is the index of its key in the chunk, doubled.
	pending         []uint64
	chunk           []uint64  // the keys whose values are wanted
	tags, spareTags []uint32  // where each key was before the chunk was sorted, and room to sort those
	open            []*extent // those that the waiting positions are in
	values          []uint64  // of the first open extent, so far
}

// A summary is the count of a waiting position's entries, above a bit that says whether they are plain.
const (
	summaryPlain   = 1 << 0
	summaryCountAt = 1
)

// valueLayer values a layer. The one after it has its values.
func (j *Job) valueLayer(ctx context.Context, depth int) error {
	l := j.layers[depth]
	err := j.share(ctx, l.groups(), func(w *workspace, groups *tasks) error {
		v := &valuer{workspace: w, combiner: table.NewCombiner(j.config.Codec), chunk: w.keys[:0:j.chunkKeysFor(l)]}
		if depth+1 < len(j.layers) {
			v.next = j.layers[depth+1]
		}
		defer v.free()
		if err := v.allocate(); err != nil {
			return err
		}
		return v.valueGroups(ctx, l, groups)
	})
	l.valued = err == nil
	return err
}

func (v *valuer) allocate() (err error) {
	const pendingPerKey = 4 // words; several positions wait for the same key
	budget := v.job.config.Budget
	v.pending, err = offheap.Make[uint64](budget, pendingPerKey*cap(v.chunk))
	if err != nil {
		return err
	}
	v.pending = v.pending[:0]
	v.tags, err = offheap.Make[uint32](budget, v.job.chunkKeys())
	if err != nil {
		return err
	}
	v.spareTags, err = offheap.Make[uint32](budget, v.job.chunkKeys())
	return err
}

func (v *valuer) free() {
	budget := v.job.config.Budget
	offheap.Free(budget, v.pending)
	offheap.Free(budget, v.tags)
	offheap.Free(budget, v.spareTags)
}

func (v *valuer) valueGroups(ctx context.Context, l *layer, groups *tasks) error {
	clear(v.recent[:])
	for group := range groups.each {
		for _, e := range l.group(group) {
			v.open = append(v.open, e)
			if err := v.expandExtent(ctx, l, e, v.visit); err != nil {
				return err
			}
		}
	}
	return v.flush()
}

// visit makes a position wait for its successors' values.
func (v *valuer) visit(node game.Node, words []int64) error {
	// A word of a move makes under two entries, and at most one key.
	mostPending := 2*len(words) + 2
	if len(v.pending)+mostPending > cap(v.pending) || len(v.chunk)+len(words) > cap(v.chunk) {
		if err := v.makeRoom(mostPending, len(words)); err != nil {
			return err
		}
	}
	if len(words) == 0 {
		v.pending = append(v.pending, 0, v.job.config.Codec.Ending(node, v.out))
		return nil
	}
	if v.next == nil {
		return errUnsteady
	}
	keys, fit, err := v.successorKeys(v.next.layout, words, int(node.Width))
	if err != nil || !fit {
		return errUnsteady
	}

	start := len(v.pending)
	if node.Width == game.General {
		v.pending = append(v.pending, 0)
		v.addGeneralMoves(words, keys)
	} else {
		v.pending = append(v.pending, summaryPlain)
		for _, key := range keys {
			v.pending = append(v.pending, v.want(key))
		}
	}
	count := len(v.pending) - start - 1
	v.pending[start] |= uint64(count) << summaryCountAt
	return nil
}

// addGeneralMoves adds the entries of moves that have headers. Each has one part, whose key is given.
func (v *valuer) addGeneralMoves(words []int64, keys []uint64) {
	for _, key := range keys {
		var header game.Header
		header, words = game.CutHeader(words, game.General)
		_, words = game.CutPart(words, game.General)
		v.pending = v.job.config.Codec.AppendHeader(v.pending, header, v.out)
		v.pending = append(v.pending, v.want(key))
	}
}

// want adds a key to the chunk, unless it is seen to be there, and gives its entry.
func (v *valuer) want(key uint64) uint64 {
	slot := v.recentSlot(key)
	if slot.keyPlusOne != key+1 {
		slot.keyPlusOne = key + 1
		slot.index = uint32(len(v.chunk))
		v.chunk = append(v.chunk, key)
	}
	return uint64(slot.index) << 1
}

// makeRoom values the waiting positions, to make room for one that needs so many pending words and keys.
func (v *valuer) makeRoom(pending, keys int) (err error) {
	if err := v.flush(); err != nil {
		return err
	}
	v.pending, err = offheap.Grow(v.job.config.Budget, v.pending, pending)
	if err != nil {
		return err
	}
	if keys > cap(v.chunk) {
		return ErrNotLayered
	}
	return nil
}

// flush values the waiting positions.
func (v *valuer) flush() error {
	fetched, err := v.fetch()
	if err != nil {
		return err
	}
	for rest := v.pending; len(rest) > 0; {
		summary := rest[0]
		count := int(summary >> summaryCountAt)
		value := rest[1] // if it has no move
		if count > 0 {
			entries := rest[1 : 1+count]
			for i, entry := range entries {
				if !table.IsValue(entry) {
					entries[i] = fetched[entry>>1]
				}
			}
			value, err = v.combiner.CombineQuickly(entries, summary&summaryPlain != 0)
			if err != nil {
				return err
			}
		}
		rest = rest[1+max(count, 1):]
		v.values = append(v.values, value)
		if len(v.values) == v.open[0].count {
			if err := v.closeExtent(); err != nil {
				return err
			}
		}
	}
	v.pending = v.pending[:0]
	v.chunk = v.chunk[:0]
	clear(v.recent[:])
	return nil
}

// closeExtent stores the values of the first open extent, which are all known.
func (v *valuer) closeExtent() (err error) {
	v.encoded = encodeValues(v.encoded, v.values)
	v.open[0].values, err = v.job.store.put(v.encoded)
	v.open = slices.Delete(v.open, 0, 1)
	v.values = v.values[:0]
	return err
}

// fetch gives the value of each key of the chunk, in the order in which they were added.
func (v *valuer) fetch() ([]uint64, error) {
	for i := range v.chunk {
		v.tags[i] = uint32(i)
	}
	sortPairs(v.chunk, v.spare, v.tags, v.spareTags)
	wanted, tags := v.chunk, v.tags
	values := v.spare // which the sort is done with
	for len(wanted) > 0 {
		at := firstReaching(v.next.extents, wanted[0])
		if at == len(v.next.extents) {
			return nil, errUnsteady
		}
		found, err := v.fetchFrom(v.next.extents[at], wanted, tags, values)
		if err != nil {
			return nil, err
		}
		wanted, tags = wanted[found:], tags[found:]
	}
	return values, nil
}

// fetchFrom sets the values of the first wanted keys, which are those up to the end of an extent, and counts them.
func (v *valuer) fetchFrom(e *extent, wanted []uint64, tags []uint32, values []uint64) (found int, err error) {
	keys, encoded, err := v.children.readAll(v.job.store, e)
	if err != nil {
		return 0, err
	}
	// The wanted keys are mostly close together, so to stride and then step is quicker than a binary search.
	const stride = 8
	at := 0
	for i, key := range wanted {
		if key > e.last {
			return i, nil
		}
		for at+stride < len(keys) && keys[at+stride] <= key {
			at += stride
		}
		for keys[at] < key {
			at++
		}
		if keys[at] != key {
			return 0, errUnsteady
		}
		values[tags[i]] = valueAt(encoded, at)
	}
	return len(wanted), nil
}
