package table

import (
	"cmp"

	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/sys/offheap"
)

// mover takes positions from one table to another of a different form, for one goroutine.
type mover struct {
	old, next *Table
	budget    *offheap.Budget
	inserter  Inserter
	position  game.Position
	err       error // once it is set, what translate gives means nothing
}

// translate gives the reference in the new table for one in the old.
func (m *mover) translate(reference uint64) uint64 {
	m.position = m.old.Position(m.position, reference)
	moved, refusal := m.next.reference(&m.inserter, m.position)
	if refusal == ArenaFull && m.err == nil {
		m.err = m.next.GrowArena(m.budget, &m.inserter)
		moved, _ = m.next.reference(&m.inserter, m.position)
	}
	return moved
}

func (m *mover) copyShare(index, shares int) {
	for reference := range m.old.ShareOfReferences(index, shares) {
		moved := m.translate(reference)
		if m.err == nil {
			_, m.err = m.next.Store(&m.inserter, moved, m.old.Load(reference))
		}
		if m.err != nil {
			return
		}
	}
}

// moveTo is Reshape to a table of another form, which has no cells yet.
func (t *Table) moveTo(next *Table, needs *Needs) (_ *Table, filled int64, err error) {
	if err := next.allocate(needs.Budget); err != nil {
		return nil, 0, err
	}
	shares := t.sharesFor(needs)
	if next.isWide() { // an arena grows only while one goroutine has it
		shares = 1
	}
	movers := make([]*mover, shares)
	inShares(shares, func(i int) {
		movers[i] = &mover{old: t, next: next, budget: needs.Budget}
		movers[i].copyShare(i, shares)
	})
	first := movers[0]
	if next.isWide() { // it may yet run out of room, and no reference must have changed by then
		needs.EachReference(func(reference *uint64) { first.translate(*reference) })
	}
	for _, m := range movers {
		err = cmp.Or(err, m.err)
	}
	if err != nil {
		next.Free(needs.Budget)
		return nil, 0, err
	}
	needs.EachReference(func(reference *uint64) { *reference = first.translate(*reference) })
	t.Free(needs.Budget)
	for _, m := range movers {
		filled += m.inserter.Added
	}
	return next, filled, nil
}

// extendLine is moveTo from one dense table of positions of one word to another, whose box holds the first's.
// Every cell moves by the same distance, so no position need be read.
func (t *Table) extendLine(next *Table, needs *Needs) (_ *Table, filled int64, err error) {
	if err := next.allocate(needs.Budget); err != nil {
		return nil, 0, err
	}
	distance := uint64(t.layout.columns[0].low - next.layout.columns[0].low)
	for i, cell := range t.cells {
		if cell != 0 { // a page that has no position is left untouched
			next.cells[distance+uint64(i)] = cell
		}
	}
	needs.EachReference(func(reference *uint64) { *reference += distance << 1 })
	t.Free(needs.Budget)
	return next, 0, nil
}
