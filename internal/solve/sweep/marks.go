package sweep

import (
	"math/bits"
	"slices"
)

// marks has a bit for each cell, which is set if play reaches it.
type marks []uint64

const (
	wordShift = 6
	wordBits  = 1 << wordShift
	bitMask   = wordBits - 1
	allOnes   = ^uint64(0)
)

// noCell is below every cell.
const noCell = -1

func wordsFor(cells int64) int { return int(cells>>wordShift) + 1 }

func (m marks) has(cell int64) bool { return m[cell>>wordShift]&(1<<(cell&bitMask)) != 0 }

func (m marks) set(cell int64) { m[cell>>wordShift] |= 1 << (cell & bitMask) }

// setEvery marks the cells from one up to another, exclusive, in steps. It counts them.
func (m marks) setEvery(from, to, step int64) (count int64) {
	for ; from < to; from += step {
		m.set(from)
		count++
	}
	return count
}

// upTo gives the bits of a cell's word that stand for it and for lower cells.
func upTo(cell int64) uint64 { return allOnes >> (bitMask - cell&bitMask) }

// highest gives the highest marked cell from floor to ceiling, or noCell.
func (m marks) highest(floor, ceiling int64) int64 {
	for ; ceiling >= floor; ceiling = ceiling&^bitMask - 1 {
		word := m[ceiling>>wordShift] & upTo(ceiling)
		if word == 0 {
			continue
		}
		if cell := ceiling&^bitMask + int64(bits.Len64(word)) - 1; cell >= floor {
			return cell
		}
	}
	return noCell
}

// appendFrom adds the marked cells from one on, in rising order, until the list has at least so many.
func (m marks) appendFrom(cells []int64, from int64, enough int) []int64 {
	for ; int(from>>wordShift) < len(m) && len(cells) < enough; from = from&^bitMask + wordBits {
		if word := m[from>>wordShift] >> (from & bitMask); word != 0 {
			cells = appendCells(cells, word, from, 1)
		}
	}
	return cells
}

// appendCells adds first + i*step for each bit i of a word that is set.
func appendCells(cells []int64, word uint64, first, step int64) []int64 {
	before, count := len(cells), bits.OnesCount64(word)
	cells = slices.Grow(cells, count)[:before+count]
	added := cells[before:]
	if count == wordBits {
		for i := range added {
			added[i] = first
			first += step
		}
		return cells
	}
	for i := range added {
		added[i] = first + step*int64(bits.TrailingZeros64(word))
		word &= word - 1
	}
	return cells
}

// setWordFrom marks those of the 64 cells from one on whose bits are set in a word.
func (m marks) setWordFrom(cell int64, word uint64) {
	at, offset := cell>>wordShift, cell&bitMask
	m[at] |= word << offset
	if rest := word >> (wordBits - offset); rest != 0 {
		m[at+1] |= rest
	}
}

// wordFrom gives the marks of the 64 cells from one on. Those beyond the last are 0.
func (m marks) wordFrom(cell int64) (word uint64) {
	at, offset := int(cell>>wordShift), cell&bitMask
	if at < len(m) {
		word = m[at] >> offset
	}
	if at+1 < len(m) {
		word |= m[at+1] << (wordBits - offset)
	}
	return word
}
