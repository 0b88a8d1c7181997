package table

import (
	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/sys/offheap"
)

const (
	// A box is held densely if it is small, or has few cells for each position.
	smallBox         = 1 << 21
	cellsPerPosition = 4
	// A graph's moves take far more memory than its cells, so it can afford so many times more of those.
	graphCellFactor = 4

	fewestSlots = 1024
	manySlots   = 1 << 22
)

// Capacity is how many slots may be filled: three quarters.
func (t *Table) Capacity() int64 { return int64(t.slots / 4 * 3) }

// slotsFor sizes a table so that it starts 3/8 full, or 1/2 full once the slots are many.
func slotsFor(positions int64) uint64 {
	if positions*2 > manySlots {
		return uint64(positions) * 2
	}
	return uint64(max(positions*8/3, fewestSlots))
}

// Needs is what a solver asks of the table that is to replace its own.
type Needs struct {
	Budget   *offheap.Budget
	Filled   int64 // the slots that are in use
	More     int64 // the positions that there must be room for, beside those
	Box      Box   // holds the positions that were refused
	ForGraph bool  // the solver keeps every move, as it does in a game with cycles
	// EachReference visits every reference that is held outside the table, in the same order each time.
	EachReference func(visit func(reference *uint64))
}

// isWorthDense reports whether a box should have a cell for every number, if it is to hold so many positions and More.
func (n *Needs) isWorthDense(b Box, positions int64) bool {
	cells := cellsPerPosition * (positions + n.More)
	if n.ForGraph {
		cells *= graphCellFactor
	}
	return b.volume() <= float64(max(smallBox, cells))
}

// Reshape moves the positions to a table that meets some needs, frees this one, and updates the references.
// It returns the new table, and how many of its slots are filled. If it fails, nothing has changed.
// No other goroutine may be using the table.
func (t *Table) Reshape(needs *Needs) (next *Table, filled int64, err error) {
	if t.isWide() {
		return t.resize(needs, needs.Filled)
	}
	lacksOnlySlots := t.isPacked() && t.layout.box.covers(needs.Box)
	if lacksOnlySlots {
		// The slots are in a random order, so the first are a fair sample, and can spare a pass over all.
		const sampleSize = 256
		if sample, _ := t.bounds(sampleSize); !needs.isWorthDense(sample, needs.Filled) {
			return t.resize(needs, needs.Filled)
		}
	}

	tight, count := t.boundsOfAll(needs)
	tight.Merge(needs.Box)
	roomy := tight
	if t.isDense() && len(t.cells) > 0 {
		roomy = tight.clone()
		roomy.Merge(t.layout.box)
		roomy = roomy.beyond(t.layout.box)
	}
	if needs.isWorthDense(roomy, count) {
		return t.moveTo(&Table{layout: NewLayout(roomy)}, needs)
	}
	if lacksOnlySlots {
		return t.resize(needs, count)
	}
	slots := slotsFor(count + needs.More)
	if padded, fits := tight.Padded(); fits {
		return t.moveTo(&Table{layout: NewLayout(padded), slots: slots}, needs)
	}
	return t.moveTo(&Table{arena: new(arena), slots: slots}, needs)
}

// noBound asks bounds for all the positions.
const noBound = -1

// bounds gives the box and the count of the first positions in the table, up to a number of them.
func (t *Table) bounds(most int64) (b Box, count int64) {
	b = EmptyBox()
	var p game.Position
	for reference := range t.References() {
		p = t.Position(p, reference)
		b.Add(p)
		count++
		if count == most {
			break
		}
	}
	return b, count
}

// boundsOfAll also takes in the positions of which a dense table has no trace, since they are only referred to.
func (t *Table) boundsOfAll(needs *Needs) (b Box, count int64) {
	b, count = t.bounds(noBound)
	if !t.isDense() {
		return b, count
	}
	var p game.Position
	needs.EachReference(func(reference *uint64) {
		if t.Load(*reference) == 0 {
			p = t.Position(p, *reference)
			b.Add(p)
			count++
		}
	})
	return b, count
}

// moveTo is Reshape to a table of another form, which has no cells yet.
func (t *Table) moveTo(next *Table, needs *Needs) (_ *Table, filled int64, err error) {
	cells := 2 * next.slots
	if next.isDense() {
		cells = next.layout.size()
	}
	next.cells, err = offheap.Make[uint64](needs.Budget, int(cells))
	if err != nil {
		return nil, 0, err
	}
	var in Inserter
	var p game.Position
	// translate gives the reference in the new table for one in the old. It sets err if there is no room.
	translate := func(reference uint64) uint64 {
		p = t.Position(p, reference)
		moved, refusal := next.reference(&in, p)
		if refusal == ArenaFull {
			err = next.GrowArena(needs.Budget, &in)
			if err == nil {
				moved, _ = next.reference(&in, p)
			}
		}
		return moved
	}
	for reference := range t.References() {
		moved := translate(reference)
		if err != nil {
			break
		}
		*next.Cell(moved) = t.Load(reference)
	}
	if next.isWide() { // it may yet run out of room, and no reference must have changed by then
		needs.EachReference(func(reference *uint64) {
			if err == nil {
				translate(*reference)
			}
		})
	}
	if err != nil {
		next.Free(needs.Budget)
		return nil, 0, err
	}
	needs.EachReference(func(reference *uint64) { *reference = translate(*reference) })
	t.Free(needs.Budget)
	return next, in.Added, nil
}

// resize is Reshape to a table with the same keys, of which there are so many, and more slots.
func (t *Table) resize(needs *Needs, count int64) (next *Table, filled int64, err error) {
	next = &Table{layout: t.layout, arena: t.arena, slots: max(slotsFor(count+needs.More), t.slots+t.slots/8)}
	next.cells, err = offheap.Make[uint64](needs.Budget, int(2*next.slots))
	if err != nil {
		return nil, 0, err
	}
	// The references' keys are read first, since the old slots do not outlast the copy.
	var keys []uint64
	defer func() { offheap.Free(needs.Budget, keys) }()
	needs.EachReference(func(reference *uint64) {
		if err == nil {
			keys, err = offheap.Append(needs.Budget, keys, t.keyOf(*reference))
		}
	})
	if err != nil {
		offheap.Free(needs.Budget, next.cells)
		return nil, 0, err
	}
	filled = t.drainInto(next)

	const prefetched = 128 // keys at a time
	at := 0
	needs.EachReference(func(reference *uint64) {
		if at%prefetched == 0 {
			offheap.Prefetch(next.cells, keys[at:min(at+prefetched, len(keys))])
		}
		*reference = next.claim(nil, keys[at]) // the key is there, so no inserter is needed
		at++
	})
	offheap.Free(needs.Budget, t.cells)
	return next, filled, nil
}

// drainInto copies the slots, and counts those in use. Keys keep their order in a larger table, so
// the old pages go back to the system as the new ones are written, and the two are never both whole.
func (t *Table) drainInto(next *Table) (filled int64) {
	const forgetEvery = 1 << 19 // words
	for from := 0; from < len(t.cells); from += 2 {
		if key := t.cells[from]; key != 0 {
			at := next.home(key)
			for next.cells[at] != 0 {
				at = next.after(at)
			}
			next.cells[at] = key
			next.cells[at+1] = t.cells[from+1]
			filled++
		}
		if from&(forgetEvery-1) == 0 {
			offheap.Forget(t.cells, from)
		}
	}
	return filled
}
