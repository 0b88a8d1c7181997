package table

import (
	"iter"
	"slices"

	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/sys/offheap"
)

// References goes through those of the positions that the table holds. A dense table
// has no keys, so there it can tell only the positions whose cells are not 0.
func (t *Table) References() iter.Seq[uint64] { return t.ShareOfReferences(0, 1) }

// ShareOfReferences is References for one of some even shares of the table.
func (t *Table) ShareOfReferences(index, shares int) iter.Seq[uint64] {
	return func(yield func(uint64) bool) {
		step := t.slotWords()
		own := t.share(index, shares)
		for at := own.from; at < own.to; at += step {
			if t.cells[at] == 0 {
				continue
			}
			if cell := at + step - 1; !yield(cell << 1) {
				return
			}
		}
	}
}

// Sample gives at most so many of the References, from all over the table. If there are no more, it gives them all.
func (t *Table) Sample(most int) (references []uint64) {
	for reference := range t.References() {
		if len(references) == most {
			return t.firstOfEachShare(most)
		}
		references = append(references, reference)
	}
	return references
}

func (t *Table) firstOfEachShare(shares int) (references []uint64) {
	for index := range shares {
		for reference := range t.ShareOfReferences(index, shares) {
			references = append(references, reference)
			break
		}
	}
	return references
}

// ReferenceOf finds a position that the table holds.
func (t *Table) ReferenceOf(in *Inserter, p game.Position) uint64 {
	reference, _ := t.reference(in, p)
	return reference
}

// EachSolved visits the solved positions with their values, in the order of game.Order, until a visit fails.
func (t *Table) EachSolved(budget *offheap.Budget, visit func(p game.Position, value uint64) error) error {
	// What is sorted is the numbers, if the table has them, and otherwise the references.
	var order []uint64
	defer func() { offheap.Free(budget, order) }()
	for item := range t.References() {
		if !IsValue(t.Load(item)) {
			continue
		}
		if t.hasNumbers() {
			item = t.number(item)
		}
		var err error
		order, err = offheap.Append(budget, order, item)
		if err != nil {
			return err
		}
	}
	var p, q game.Position
	if !t.hasNumbers() {
		slices.SortFunc(order, func(a, b uint64) int {
			p, q = t.Position(p, a), t.Position(q, b)
			return game.Order(p, q)
		})
	} else {
		slices.Sort(order)
	}
	for _, item := range order {
		reference := item
		if t.hasNumbers() {
			reference = t.claimNumber(nil, item) // it is there, so no inserter is needed
		}
		p = t.Position(p, reference)
		if err := visit(p, t.Load(reference)); err != nil {
			return err
		}
	}
	return nil
}
