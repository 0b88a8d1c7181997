package solve

import (
	"slices"

	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/sys/offheap"
)

const (
	// A box is held densely if it is small, or has few cells for each position.
	smallBox         = 1 << 21
	cellsPerPosition = 4
	// Slots are at most 3/4 full, and after growing 3/8 full; 1/2 once they are many.
	manySlots = 1 << 22
)

func (t *table) capacity() int64 { return int64(t.slots / 4 * 3) }

func slotsFor(positions int64) uint64 {
	if positions*2 > manySlots {
		return uint64(positions) * 2
	}
	return uint64(max(positions*8/3, 1024))
}

func (s *Solver) worthDense(b box, positions int64) bool {
	if s.graph != nil { // whose moves take far more than its cells
		positions *= 4
	}
	return b.volume() <= float64(max(smallBox, cellsPerPosition*positions))
}

// bounds finds the box of the first positions in the table, up to a number of them.
func (t *table) bounds(most int64) (b box, count int64) {
	b = emptyBox()
	var p game.Position
	for reference := range t.references() {
		p = t.position(p, reference)
		b.add(p)
		if count+1 == most {
			return b, most
		}
		count++
	}
	return b, count
}

// reshape replaces the table by one that has room for so many more positions,
// all within a box. Every other worker is paused.
func (s *Solver) reshape(wanted box, more int64) error {
	old, count := s.table, s.filled()
	if old.slots > 0 {
		fits := old.layout == nil || old.layout.covers(wanted)
		// The slots are in a random order, so the first are a fair sample.
		if sample, _ := old.bounds(256); fits && (old.layout == nil || !s.worthDense(sample, count+more)) {
			return s.resize(count + more)
		}
	}
	tight, count := old.bounds(-1)
	var p game.Position
	if old.slots == 0 {
		s.eachReference(func(reference *uint64) {
			if old.load(*reference) == 0 { // a dense table holds no trace of this one
				p = old.position(p, *reference)
				tight.add(p)
				count++
			}
		})
	}
	tight.merge(wanted)
	roomy := tight
	if old.slots == 0 && len(old.cells) > 0 {
		roomy = tight.clone()
		roomy.merge(old.layout.box)
		roomy = roomy.beyond(old.layout.box)
	}
	next := &table{slots: slotsFor(count + more)}
	cells := 2 * next.slots
	if s.worthDense(roomy, count+more) {
		next.layout, next.slots = newLayout(roomy), 0
		cells = next.layout.size()
	} else if old.slots > 0 && old.layout.covers(wanted) {
		return s.resize(count + more)
	} else if padded, packs := tight.padded(); packs {
		next.layout = newLayout(padded)
	} else {
		next.arena = new(arena)
	}
	return s.move(next, cells)
}

func (l *layout) covers(b box) bool {
	if b.shortest < l.shortest || len(b.low) > len(l.low) {
		return false
	}
	for i := range b.low {
		if b.low[i] < l.low[i] || b.high[i] > l.high[i] {
			return false
		}
	}
	return true
}

// move copies every position to a table of another form. If that fails, the old one stays whole.
func (s *Solver) move(next *table, cells uint64) (err error) {
	next.cells, err = offheap.Make[uint64](s.budget, int(cells))
	if err != nil {
		return err
	}
	old, in := s.table, new(inserter)
	var p game.Position
	carry := func(reference uint64) uint64 {
		p = old.position(p, reference)
		moved, why := next.reference(in, p)
		if why == arenaFull {
			err = next.arena.reserve(s.budget, len(in.pen.record))
			if err == nil {
				moved, _ = next.reference(in, p)
			}
		}
		return moved
	}
	for reference := range old.references() {
		if moved := carry(reference); err == nil {
			next.cells[moved>>1] = old.load(reference)
		} else {
			break
		}
	}
	if next.arena != nil { // it may yet run out of room, and no reference must have changed by then
		s.eachReference(func(reference *uint64) {
			if err == nil {
				carry(*reference)
			}
		})
	}
	if err != nil {
		s.free(next)
		return err
	}
	s.eachReference(func(reference *uint64) { *reference = carry(*reference) })
	s.free(old)
	s.install(next, in.added)
	return nil
}

// resize gives the same keys more slots. They keep their order, so the old
// slots are read, and let go, as the new ones are written.
func (s *Solver) resize(positions int64) (err error) {
	old := s.table
	next := &table{layout: old.layout, arena: old.arena, slots: max(slotsFor(positions), old.slots+old.slots/8)}
	next.cells, err = offheap.Make[uint64](s.budget, int(2*next.slots))
	if err != nil {
		return err
	}
	var keys []uint64 // of the references
	defer func() { offheap.Free(s.budget, keys) }()
	s.eachReference(func(reference *uint64) {
		if err == nil {
			keys, err = offheap.Append(s.budget, keys, old.load(*reference-2))
		}
	})
	if err != nil {
		offheap.Free(s.budget, next.cells)
		return err
	}
	var count int64
	for from := 0; from < len(old.cells); from += 2 {
		if key := old.cells[from]; key != 0 {
			at := next.home(key)
			for next.cells[at] != 0 {
				at = next.after(at)
			}
			next.cells[at], next.cells[at+1] = key, old.cells[from+1]
			count++
		}
		if from&(1<<19-1) == 0 {
			offheap.Forget(old.cells, from)
		}
	}
	at := 0
	s.eachReference(func(reference *uint64) {
		if at%blockSize == 0 {
			offheap.Prefetch(next.cells, keys[at:min(at+blockSize, len(keys))])
		}
		*reference, at = next.claim(nil, keys[at]), at+1
	})
	offheap.Free(s.budget, old.cells)
	s.install(next, count)
	return nil
}

func (s *Solver) install(t *table, filled int64) {
	s.table = t
	s.promised.Store(filled)
	for _, w := range s.workers {
		w.added, w.allowed = 0, 0
		if t.arena == nil || t.arena != w.arena {
			w.pen.at, w.pen.end, w.arena = 0, 0, t.arena
		}
	}
}

// filled counts the slots in use.
func (s *Solver) filled() int64 {
	count := s.promised.Load()
	for _, w := range s.workers {
		count -= w.allowed - w.added
	}
	return count
}

// eachReference visits every reference that is held outside the table.
func (s *Solver) eachReference(visit func(*uint64)) {
	visitAll := func(words []uint64) {
		for block := range slices.Chunk(words, blockSize) {
			if s.table.slots > 0 {
				s.workers[0].touch(block)
			}
			for i, word := range block {
				if word&solved == 0 {
					visit(&block[i])
				}
			}
		}
	}
	visitAll(s.roots)
	visitAll(s.nodes)
	for _, w := range s.workers {
		visitAll(w.stack)
		if w.current&solved == 0 {
			visit(&w.current)
		}
	}
}

func (s *Solver) free(t *table) {
	offheap.Free(s.budget, t.cells)
	if t.arena != nil {
		offheap.Free(s.budget, t.arena.bytes)
	}
}
