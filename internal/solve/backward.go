package solve

import (
	"context"
	"errors"
	"slices"

	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/sys/offheap"
)

// valuer values one worker's share of a layer. It gathers the successors of many
// positions, sorts them, and reads their values in one pass over the next layer.
type valuer struct {
	*hand
	*layers
	next *layer // nil for the last

	// For each position that waits, a word of state, and then its entries or its value. A reference is the index of a key, doubled.
	waiting         []uint64
	wanted          []uint64
	tags, spareTags []uint32
	open            []*extent // those that the positions are in
	done            []uint64  // the values of the first of those, so far
}

// backward values a layer.
func (l *layers) backward(ctx context.Context, depth int) error {
	in := l.list[depth]
	err := l.share(ctx, (len(in.extents)+3)/4, func(h *hand, next func() (int, bool)) error {
		v := &valuer{hand: h, layers: l, wanted: h.keys[:0:l.chunkFor(in)]}
		if depth+1 < len(l.list) {
			v.next = l.list[depth+1]
		}
		var errs [3]error
		v.waiting, errs[0] = offheap.Make[uint64](l.budget, 4*cap(v.wanted))
		v.tags, errs[1] = offheap.Make[uint32](l.budget, l.chunkKeys())
		v.spareTags, errs[2] = offheap.Make[uint32](l.budget, l.chunkKeys())
		defer func() {
			offheap.Free(l.budget, v.waiting)
			offheap.Free(l.budget, v.tags)
			offheap.Free(l.budget, v.spareTags)
		}()
		if err := errors.Join(errs[:]...); err != nil {
			return diag.From(err)
		}
		v.waiting = v.waiting[:0]
		clear(h.recent[:])
		for group, more := next(); more; group, more = next() {
			for _, e := range in.extents[4*group : min(4*group+4, len(in.extents))] {
				v.open = append(v.open, e)
				if err := h.expandAll(ctx, l, in, e, v.visit); err != nil {
					return err
				}
			}
		}
		return v.flush()
	})
	in.valued = err == nil
	return err
}

var errUnsteady = diag.Inputf("a position had other moves when it was met again").Fixf("make the rules depend on their arguments alone")

func (v *valuer) visit(node game.Node, words []int64) (err error) {
	h := v.hand
	if most := 2*len(words) + 2; len(v.waiting)+most > cap(v.waiting) || len(v.wanted)+len(words) > cap(v.wanted) {
		err = v.flush()
		if err == nil {
			v.waiting, err = offheap.Grow(h.budget, v.waiting, most)
		}
		if err != nil {
			return err
		}
		if len(words) > cap(v.wanted) {
			return errNotLayered
		}
	}
	if len(words) == 0 {
		v.waiting = append(v.waiting, solved, h.ending(node, &h.out))
		return nil
	}
	if v.next == nil {
		return errUnsteady
	}
	numbers, fit, err := h.number(v.next.layout, words, int(node.Width))
	if err != nil || !fit {
		return errUnsteady
	}
	at := len(v.waiting)
	v.waiting = append(v.waiting, solved)
	for _, n := range numbers {
		slot := &h.recent[n*mixFirst>>(64-recentBits)]
		if slot.key != n+1 {
			slot.key, slot.tag, v.wanted = n+1, uint32(len(v.wanted)), append(v.wanted, n)
		}
		if node.Width == 0 {
			var header, points uint64
			header, points, words = h.moveHeader(words)
			v.waiting, words = append(v.waiting, header), words[1+words[0]:]
			if h.traits.Scoring {
				v.waiting = append(v.waiting, points)
			}
		}
		v.waiting = append(v.waiting, uint64(slot.tag)<<1)
	}
	v.waiting[at] |= uint64(len(v.waiting)-at-1) << frameCountAt
	if node.Width != 0 {
		v.waiting[at] |= framePlain
	}
	return nil
}

// fetch gives the value of each wanted key.
func (v *valuer) fetch() (values []uint64, err error) {
	h := v.hand
	for i := range v.wanted {
		v.tags[i] = uint32(i)
	}
	sortPairs(v.wanted, h.spare, v.tags, v.spareTags)
	keys, tags, values := v.wanted, v.tags, h.spare
	for i := 0; i < len(keys); {
		at := reaching(v.next.extents, keys[i])
		if at == len(v.next.extents) {
			return nil, errUnsteady
		}
		e := v.next.extents[at]
		own, err := h.children.read(&v.shelf, e)
		encoded, failed := v.shelf.get(e.values, &h.children.buffers[1])
		err = errors.Join(err, failed)
		if err != nil {
			return nil, diag.From(err)
		}
		for k := 0; i < len(keys) && keys[i] <= e.last; i++ {
			for k+8 < len(own) && own[k+8] <= keys[i] {
				k += 8
			}
			for own[k] < keys[i] {
				k++
			}
			values[tags[i]] = valueAt(encoded, k)
			if own[k] != keys[i] {
				return nil, errUnsteady
			}
		}
	}
	return values, nil
}

func (v *valuer) flush() error {
	h := v.hand
	values, err := v.fetch()
	for rest := v.waiting; len(rest) > 0 && err == nil; {
		state, count := rest[0], int(rest[0]>>frameCountAt)
		value := rest[1]
		if entries := rest[1 : 1+count]; count > 0 {
			for i, entry := range entries {
				if entry&solved == 0 {
					entries[i] = values[entry>>1]
				}
			}
			value, err = h.combine(entries, state&framePlain != 0)
		}
		rest, v.done = rest[1+max(count, 1):], append(v.done, value)
		if len(v.done) == v.open[0].count && err == nil {
			h.buffer = encodeValues(h.buffer, v.done)
			v.open[0].values, err = v.shelf.put(h.buffer)
			v.open, v.done = slices.Delete(v.open, 0, 1), v.done[:0]
		}
	}
	v.waiting, v.wanted = v.waiting[:0], v.wanted[:0]
	clear(h.recent[:])
	return err
}
