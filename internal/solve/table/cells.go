package table

import "sync/atomic"

// These are the ways to read and write cells that work in every form of table, the narrow one included.
// A mark is a cell with one bit set, other than the lowest.

// word reads the word that a reference points at: a cell or, in a narrow table, a slot.
func (t *Table) word(reference uint64) uint64 { return atomic.LoadUint64(&t.cells[reference>>1]) }

// Load reads a position's cell.
func (t *Table) Load(reference uint64) uint64 {
	word := t.word(reference)
	if t.palette != nil {
		return t.palette.cells[word&codeMask]
	}
	return word
}

// Store writes a cell, and reports whether it held no value before.
// It fails with ErrPaletteFull. A narrow table takes only a value, a mark or 0.
func (t *Table) Store(in *Inserter, reference, cell uint64) (wasUnsolved bool, err error) {
	word := &t.cells[reference>>1]
	if !t.isNarrow() {
		return !IsValue(atomic.SwapUint64(word, cell)), nil
	}
	var code uint64
	switch {
	case IsValue(cell):
		code = in.codes.codeOf(t.palette, cell)
		if code == 0 {
			return false, ErrPaletteFull
		}
	case cell != 0:
		code = codeOfMark(cell)
	}
	before := atomic.SwapUint64(word, atomic.LoadUint64(word)&^codeMask|code)
	return before&codeMask < firstValueCode, nil
}

// StoreValues is Store for some values, which it overwrites. It counts the cells that held none before.
// If it fails, it has stored none.
func (t *Table) StoreValues(in *Inserter, references, values []uint64) (solved int64, err error) {
	values = values[:len(references)]
	words := t.cells
	if !t.isNarrow() {
		for i, reference := range references {
			solved += int64(oneIfReference(atomic.SwapUint64(&words[reference>>1], values[i])))
		}
		return solved, nil
	}
	// A swap holds up all that follows it. So the slots are read in a loop of their own, where the waits overlap.
	for i, reference := range references {
		code := in.codes.codeOf(t.palette, values[i])
		if code == 0 {
			return 0, ErrPaletteFull
		}
		values[i] = atomic.LoadUint64(&words[reference>>1])&^codeMask | code
	}
	for i, reference := range references {
		if atomic.SwapUint64(&words[reference>>1], values[i])&codeMask < firstValueCode {
			solved++
		}
	}
	return solved, nil
}

// Unmark takes a mark off a cell, if it is there.
func (t *Table) Unmark(reference, mark uint64) {
	if t.isNarrow() {
		key := t.word(reference) &^ codeMask
		atomic.CompareAndSwapUint64(&t.cells[reference>>1], key|codeOfMark(mark), key)
		return
	}
	for {
		cell := t.word(reference)
		if IsValue(cell) || atomic.CompareAndSwapUint64(t.Cell(reference), cell, cell&^mark) {
			return
		}
	}
}

// MarkFree goes through the references at some indices of entries. It marks those whose cells are 0, and appends them
// to marked, until that is full. It counts the indices that it has passed.
func (t *Table) MarkFree(marked, entries []uint64, indices []uint32, mark uint64) (_ []uint64, passed int) {
	cellBits := ^uint64(0)
	if t.isNarrow() {
		cellBits = codeMask
		mark = codeOfMark(mark)
	}
	words := t.cells
	for i, index := range indices {
		reference := entries[index]
		word := &words[reference>>1]
		before := atomic.LoadUint64(word)
		if before&cellBits != 0 || !atomic.CompareAndSwapUint64(word, before, before|mark) {
			continue
		}
		marked = append(marked, reference)
		if len(marked) == cap(marked) {
			return marked, i + 1
		}
	}
	return marked, len(indices)
}

// Fetch goes through the references at some indices of entries, and puts values in place of those that have been
// solved. It keeps the other indices at the front, and counts them.
func (t *Table) Fetch(entries []uint64, indices []uint32) (left int) {
	for _, index := range indices {
		cell := t.Load(entries[index])
		if IsValue(cell) {
			entries[index] = cell
			continue
		}
		indices[left] = index
		left++
	}
	return left
}
