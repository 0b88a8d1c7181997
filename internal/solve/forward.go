package solve

import (
	"cmp"
	"context"
	"math"
	"slices"
	"sync"

	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/sys/offheap"
)

// The most layers, and how many may be thin before the game is taken for one long line.
const (
	mostLayers = 4096
	thinLayers = 64
)

// forward lists the next layer.
func (l *layers) forward(ctx context.Context) error {
	depth, wanted := len(l.list), emptyBox()
	if depth == 0 {
		wanted.add(l.root)
		padded, fits := wanted.padded()
		if !fits {
			return errNotLayered
		}
		first := &layer{layout: newLayout(padded), count: 1, grades: gradesOf(l.root)}
		key, _ := first.layout.number(l.root)
		extents, err := shelve(&l.shelf, []uint64{key}, 1, new([]byte))
		first.extents = extents
		if err == nil {
			l.list = append(l.list, first)
			l.inLayers.Store(1)
		}
		return err
	}
	if depth > mostLayers || int64(depth) > l.limits.MaxDepth || depth > thinLayers && l.inLayers.Load() < int64(depth)*256 {
		return errNotLayered
	}
	runs := &shelf{budget: l.budget, quota: l.memory / 8}
	defer runs.clear()
	next := &layer{layout: l.list[depth-1].layout, grades: noGrades}
	for {
		found, misfits, err := l.successors(ctx, l.list[depth-1], next.layout, runs)
		if err != nil {
			return err
		}
		if misfits.low == nil && len(found) == 0 {
			l.listed = true
			return nil
		}
		if misfits.low == nil {
			err = l.merge(ctx, found, runs, next)
			if err == nil {
				err = l.apart(ctx, next)
			}
			if err == nil {
				l.list = append(l.list, next)
				l.inLayers.Add(next.count)
			}
			return err
		}
		runs.clear()
		wanted.merge(misfits)
		padded, fits := wanted.padded()
		if !fits {
			return errNotLayered
		}
		next.layout = newLayout(padded)
	}
}

// successors gives sorted runs that hold all of a layer's successors. If a layout does not suit those, it gives a box of many of them.
func (l *layers) successors(ctx context.Context, from *layer, by *layout, on *shelf) (runs [][]*extent, misfits box, err error) {
	var mu sync.Mutex
	misfits = emptyBox()
	err = l.share(ctx, (len(from.extents)+3)/4, func(h *hand, next func() (int, bool)) (err error) {
		keys, outside, nodes := h.keys[:0:l.chunkFor(from)], emptyBox(), 0
		clear(h.recent[:])
		flush := func() error {
			run, err := shelve(on, slices.Compact(sortKeys(keys, h.spare)), extentKeys/8, &h.buffer)
			mu.Lock()
			defer mu.Unlock()
			runs, keys = append(runs, run), keys[:0]
			return err
		}
		visit := func(node game.Node, words []int64) error {
			nodes++
			if len(words) == 0 {
				return nil
			}
			numbers, fit, err := h.number(by, words, int(node.Width))
			if !fit || outside.low != nil && nodes%16 == 0 {
				outside.addMoves(words, int(node.Width))
			}
			for i := 0; i < len(numbers) && outside.low == nil; i++ {
				if slot := &h.recent[numbers[i]*mixFirst>>(64-recentBits)]; slot.key != numbers[i]+1 {
					slot.key, keys = numbers[i]+1, append(keys, numbers[i])
					if len(keys) == cap(keys) {
						if err := flush(); err != nil {
							return err
						}
					}
				}
			}
			return err
		}
		for group, more := next(); more && err == nil; group, more = next() {
			for _, e := range from.extents[4*group : min(4*group+4, len(from.extents))] {
				err = h.expandAll(ctx, l, from, e, visit)
				if err != nil {
					return err
				}
			}
		}
		if outside.low == nil && len(keys) > 0 {
			return flush()
		}
		mu.Lock()
		if outside.low != nil {
			misfits.merge(outside)
		}
		mu.Unlock()
		return nil
	})
	return runs, misfits, err
}

// number gives the numbers of the positions that some moves lead to, or reports that one has none.
func (h *hand) number(by *layout, words []int64, width int) (numbers []uint64, fit bool, err error) {
	h.numbers = slices.Grow(h.numbers[:0], len(words))
	if width != 0 {
		numbers, fit = by.numbers(h.numbers, words, width)
		return numbers, fit, nil
	}
	for numbers, fit = h.numbers, true; len(words) > 0; {
		if words[0]>>game.PartsShift != 1 {
			return nil, true, errNotLayered
		}
		words = words[1+words[0]/game.FlagPoints&1:]
		n, fits := by.number(words[1 : 1+words[0]])
		numbers, fit, words = append(numbers, n), fit && fits, words[1+words[0]:]
	}
	return numbers, fit, nil
}

// merge makes one layer of some runs. Each worker takes a range of keys at a time.
func (l *layers) merge(ctx context.Context, runs [][]*extent, from *shelf, into *layer) error {
	all := slices.Concat(runs...)
	slices.SortFunc(all, func(a, b *extent) int { return cmp.Compare(a.first, b.first) })
	// A range holds the extents that start in it, and part of one more from each run.
	// Long ranges make that part matter less, but each worker sorts one in memory, at 16 bytes a key.
	affordable := int(min(l.memory/4/16/int64(len(l.workers)), math.MaxInt32))
	rangeKeys := max(1<<16, min(len(runs)*extentKeys/2, affordable))
	cuts, size := []uint64{0}, 0
	for _, e := range all {
		size += e.count
		if size > rangeKeys && e.first > cuts[len(cuts)-1] {
			cuts, size = append(cuts, e.first), e.count
		}
	}
	cuts = append(cuts, 1<<64-1)
	pieces, found := make([][]*extent, len(cuts)-1), make([]grades, len(cuts)-1)
	err := l.share(ctx, len(pieces), func(h *hand, next func() (int, bool)) error {
		for i, more := next(); more; i, more = next() {
			h.keys, h.children.extent = h.keys[:0], nil
			for _, run := range runs {
				for _, e := range run[reaching(run, cuts[i]):] {
					if e.first >= cuts[i+1] {
						break
					}
					own, err := h.children.read(from, e)
					if err != nil {
						return err
					}
					start, _ := slices.BinarySearch(own, cuts[i])
					end, _ := slices.BinarySearch(own, cuts[i+1])
					h.keys, err = offheap.Append(l.budget, h.keys, own[start:end]...)
					if err != nil {
						return err
					}
				}
			}
			spare, err := offheap.Grow(l.budget, h.spare[:0], len(h.keys))
			if err != nil {
				return err
			}
			h.spare = spare[:cap(spare)]
			sorted := slices.Compact(sortKeys(h.keys, h.spare))
			own := noGrades
			for chunk := range slices.Chunk(sorted, batch) {
				into.layout.positions(h.positions[:], &h.words, chunk)
				for _, p := range h.positions[:len(chunk)] {
					own.add(gradesOf(p))
				}
			}
			found[i] = own
			pieces[i], err = shelve(&l.shelf, sorted, extentKeys, &h.buffer)
			if err != nil {
				return err
			}
		}
		return nil
	})
	into.extents = slices.Concat(pieces...)
	for _, e := range into.extents {
		into.count += int64(e.count)
	}
	for _, own := range found {
		into.grades.add(own)
	}
	return err
}

// apart fails unless a new layer has no position of an earlier one. It also gives up if showing that takes too long.
func (l *layers) apart(ctx context.Context, next *layer) error {
	var p game.Position
	var own, other reader
	for _, earlier := range slices.Backward(l.list) {
		if !earlier.grades.meets(next.grades) {
			continue
		}
		l.compared += earlier.count + next.count
		if l.compared > 8*(l.inLayers.Load()+next.count)+1<<22 {
			return errNotLayered
		}
		for _, e := range earlier.extents {
			keys, err := own.read(&l.shelf, e)
			for i := 0; i < len(keys) && err == nil; i++ {
				p = earlier.layout.position(p, keys[i])
				key, fits := next.layout.number(p)
				if at := reaching(next.extents, key); fits && at < len(next.extents) && key >= next.extents[at].first {
					var theirs []uint64
					theirs, err = other.read(&l.shelf, next.extents[at])
					if _, found := slices.BinarySearch(theirs, key); found {
						err = errNotLayered
					}
				}
			}
			if err := cmp.Or(err, ctx.Err()); err != nil {
				return err
			}
		}
	}
	return nil
}
