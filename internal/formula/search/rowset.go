package search

import (
	"math/bits"
	"slices"
)

const wordRows = 64

// rowSet is some rows of a page. Row i is bit i % 64 of word i / 64:
//
//	word   0        1          2           3
//	rows   0..63    64..127    128..191    192..255
//
// Its operations are written out for the four words, so that the compiler inlines them without a loop.
type rowSet [pageRows / wordRows]uint64

func (s *rowSet) add(row int) { s[uint(row)/wordRows] |= 1 << (uint(row) % wordRows) }

func (s rowSet) has(row int) bool { return s[uint(row)/wordRows]>>(uint(row)%wordRows)&1 == 1 }

func (s rowSet) and(o rowSet) rowSet {
	return rowSet{s[0] & o[0], s[1] & o[1], s[2] & o[2], s[3] & o[3]}
}

func (s rowSet) or(o rowSet) rowSet {
	return rowSet{s[0] | o[0], s[1] | o[1], s[2] | o[2], s[3] | o[3]}
}

func (s rowSet) without(o rowSet) rowSet {
	return rowSet{s[0] &^ o[0], s[1] &^ o[1], s[2] &^ o[2], s[3] &^ o[3]}
}

func (s rowSet) xor(o rowSet) rowSet {
	return rowSet{s[0] ^ o[0], s[1] ^ o[1], s[2] ^ o[2], s[3] ^ o[3]}
}

func (s rowSet) not() rowSet { return rowSet{^s[0], ^s[1], ^s[2], ^s[3]} }

func (s rowSet) empty() bool { return s[0]|s[1]|s[2]|s[3] == 0 }

func (s rowSet) count() int {
	return bits.OnesCount64(s[0]) + bits.OnesCount64(s[1]) + bits.OnesCount64(s[2]) + bits.OnesCount64(s[3])
}

// all yields the rows in order.
func (s rowSet) all(yield func(row int) bool) {
	for w, word := range s {
		for word != 0 {
			if !yield(wordRows*w + bits.TrailingZeros64(word)) {
				return
			}
			word &= word - 1 // clears the lowest bit that is set
		}
	}
}

// first gives the first row, or -1 if there is none.
func (s rowSet) first() int {
	for row := range s.all {
		return row
	}
	return -1
}

// fingerprint is a hash that is the same for a set and its complement: of the two, it hashes the one without row 0.
// It is 0 for the empty set and for the full one.
func (s rowSet) fingerprint() uint64 {
	flip := -(s[0] & 1) // all ones if the set has row 0
	var hash uint64
	for w, word := range s {
		hash = (hash ^ hash>>29 ^ word ^ flip) * hashWeights[w]
	}
	return hash ^ hash>>32
}

// halfSet is the first two words of a rowSet. It fits in registers, and is nearly always enough to rule an atom out.
// The loops over all atoms look at it first.
type halfSet struct{ low, high uint64 }

func (s *rowSet) firstHalf() halfSet { return halfSet{s[0], s[1]} }

func (h halfSet) and(o halfSet) halfSet { return halfSet{h.low & o.low, h.high & o.high} }
func (h halfSet) xor(o halfSet) halfSet { return halfSet{h.low ^ o.low, h.high ^ o.high} }
func (h halfSet) not() halfSet          { return halfSet{^h.low, ^h.high} }
func (h halfSet) empty() bool           { return h.low|h.high == 0 }
func (h halfSet) meets(o halfSet) bool  { return !h.and(o).empty() }

// agreeing gives the rows on which two columns are equal.
func agreeing(a, b []int64) (rows rowSet) {
	for i, n := range a {
		if n == b[i] {
			rows.add(i)
		}
	}
	return rows
}

var ones = slices.Repeat([]int64{1}, pageRows)

// trueRows gives the rows on which a column of Bools is true.
func trueRows(column []int64) rowSet { return agreeing(column, ones) }
