package table

import (
	"errors"

	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/sys/offheap"
)

const (
	// A box is held densely if it is tiny, or has few cells for each position. A small one may have more.
	tinyBox               = 1 << 14
	smallBox              = 1 << 21
	cellsPerPosition      = 4
	smallCellsPerPosition = 64
	// A graph's moves take far more memory than its cells, so it can afford so many times more of those.
	graphCellFactor = 4

	fewestSlots = 1024
	manyBytes   = 64 << 20
	// A narrow table grows in large steps up to fewNarrowSlots, since memory matters less there than time.
	fewNarrowSlots = 1 << 19
)

// Capacity is how many slots may be filled: three quarters.
func (t *Table) Capacity() int64 { return int64(t.slots / 4 * 3) }

// setSlots sizes a new table so that it starts 3/8 full, or 1/2 full once its slots take many bytes.
func (t *Table) setSlots(positions int64) {
	slots := positions * 8 / 3
	if uint64(positions)*2*t.slotBytes() > manyBytes {
		slots = positions * 2
	}
	if t.isNarrow() {
		slots = max(slots, min(2*slots, fewNarrowSlots))
	}
	t.slots = uint64(max(slots, fewestSlots)) / bucketSlots * bucketSlots
}

// slotBytes gives the memory of a slot with its row, in a table that is not dense.
func (t *Table) slotBytes() uint64 {
	const wordBytes = 8
	if t.isNarrow() {
		return wordBytes * uint64(1+t.rowWords)
	}
	return 2 * wordBytes
}

// allocate gives a new table its memory.
func (t *Table) allocate(budget *offheap.Budget) (err error) {
	words := t.slots * t.slotWords()
	if t.isDense() {
		words = t.layout.size()
	}
	t.cells, err = offheap.Make[uint64](budget, int(words))
	if err != nil {
		return err
	}
	t.rows, err = offheap.Make[uint64](budget, int(t.slots)*t.rowWords)
	if err != nil {
		offheap.Free(budget, t.cells)
	}
	return err
}

// Needs is what a solver asks of the table that is to replace its own.
type Needs struct {
	Budget   *offheap.Budget
	Workers  int      // the goroutines that may share the work
	Filled   int64    // the slots that are in use
	More     int64    // the positions that there must be room for, beside those
	Box      Box      // holds the positions that were refused
	ForGraph bool     // the solver keeps every move, as it does in a game with cycles
	Palette  *Palette // nil unless the solver can work with a narrow table
	// EachReference visits every reference that is held outside the table, in the same order each time.
	EachReference func(visit func(reference *uint64))
}

// isWorthDense reports whether a box should have a cell for every number, if it is to hold so many positions and More.
func (n *Needs) isWorthDense(b Box, positions int64) bool {
	cells := cellsPerPosition * (positions + n.More)
	if n.ForGraph {
		cells *= graphCellFactor
	}
	cells = max(cells, tinyBox, min(smallCellsPerPosition*(positions+n.More), smallBox))
	return b.volume() <= float64(cells)
}

// slottedFor gives the best form with slots for the positions of a box, as a table that has no slots yet.
func (n *Needs) slottedFor(b Box) *Table {
	hasCodes := n.Palette != nil && !n.Palette.isFull()
	if padded, fits := b.paddedTo(narrowNumberBits); fits && hasCodes {
		return &Table{layout: NewLayout(padded), palette: n.Palette}
	}
	if padded, fits := b.Padded(); fits {
		return &Table{layout: NewLayout(padded)}
	}
	if words := rowWordsFor(b); words > 0 && hasCodes {
		return &Table{palette: n.Palette, rowWords: words}
	}
	return &Table{arena: new(arena)}
}

// lacksOnlySlots reports whether a table of the same form, but larger, would meet some needs.
func (t *Table) lacksOnlySlots(needs *Needs) bool {
	switch {
	case t.isDense() || t.isNarrow() && needs.Palette == nil:
		return false
	case t.isWide() || needs.Box.IsEmpty():
		return true
	case t.isLong():
		return rowWordsFor(needs.Box) == t.rowWords
	}
	return t.layout.box.covers(needs.Box)
}

// Reshape moves the positions to a table that meets some needs, frees this one, and updates the references.
// It returns the new table, and how many of its slots are filled. If it fails, nothing has changed.
// No other goroutine may be using the table.
func (t *Table) Reshape(needs *Needs) (next *Table, filled int64, err error) {
	lacksOnlySlots := t.lacksOnlySlots(needs)
	if lacksOnlySlots && !t.mayHaveBetterForm(needs) {
		return t.resize(needs, needs.Filled)
	}

	wasDense := t.isDense() && len(t.cells) > 0
	if wasDense {
		roomy := t.layout.box.clone()
		roomy.Merge(needs.Box)
		roomy = roomy.beyond(t.layout.box)
		if needs.isWorthDense(roomy, t.countDense(needs)) {
			next = &Table{layout: NewLayout(roomy)}
			if t.layout.isOneWord() && next.layout.isOneWord() {
				return t.extendLine(next, needs)
			}
			return t.moveTo(next, needs)
		}
	}
	tight, count := t.boundsOfAll(needs)
	tight.Merge(needs.Box)
	if !wasDense && needs.isWorthDense(tight, count) {
		return t.moveTo(&Table{layout: NewLayout(tight)}, needs)
	}
	next = needs.slottedFor(tight)
	if lacksOnlySlots && (t.isNarrow() || !next.isNarrow()) {
		return t.resize(needs, count)
	}
	next.setSlots(count + needs.More)
	moved, filled, err := t.moveTo(next, needs)
	if errors.Is(err, ErrPaletteFull) { // now that it is known to be full, another form will be chosen
		return t.Reshape(needs)
	}
	return moved, filled, err
}

// mayHaveBetterForm can spare a pass over all the slots. They are in a random order, so the first are a fair sample.
func (t *Table) mayHaveBetterForm(needs *Needs) bool {
	const sampleSize = 256
	if t.isLong() || t.isWide() && needs.Palette == nil {
		return false
	}
	sample, _ := t.bounds(0, 1, sampleSize)
	mayBeDense := !t.isWide() && needs.isWorthDense(sample, needs.Filled)
	return mayBeDense || !t.isNarrow() && needs.slottedFor(sample).isNarrow()
}

// countDense gives the count that boundsOfAll would, for a dense table, without reading any position.
func (t *Table) countDense(needs *Needs) (count int64) {
	for _, cell := range t.cells {
		if cell != 0 {
			count++
		}
	}
	needs.EachReference(func(reference *uint64) {
		if t.word(*reference) == 0 {
			count++
		}
	})
	return count
}

// noBound asks bounds for all the positions.
const noBound = -1

// bounds gives the box and the count of the first positions in a share of the table, up to a number of them.
func (t *Table) bounds(index, shares int, most int64) (b Box, count int64) {
	b = EmptyBox()
	var p game.Position
	for reference := range t.ShareOfReferences(index, shares) {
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
	shares := t.sharesFor(needs)
	boxes := make([]Box, shares)
	counts := make([]int64, shares)
	inShares(shares, func(i int) { boxes[i], counts[i] = t.bounds(i, shares, noBound) })
	b = EmptyBox()
	for i := range shares {
		b.Merge(boxes[i])
		count += counts[i]
	}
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
