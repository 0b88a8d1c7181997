package layers

import (
	"math/bits"

	"github.com/grundy-dev/grundy/internal/game"
)

// A key is made of digits, from the least significant: one for each word of the position, one for its length, and one
// for its grade. So the keys of one grade are in the order of game.Order. A digit has only the bits that can be set:
//
//	a word, less its column's Low    0 0 1 0 1 1 0 0 1
//	the column's Mask                0 1 1 0 1 1 0 1 1     the spare row of a bitboard takes no room
//	the digit                          0 1   1 1   0 1
//
// A word that a position is too short to have has the digit 0.

// column says how a number becomes a digit. A number fits if, less Low, it has no bit outside Mask.
type column struct {
	Low  int64
	Mask uint64
}

// columns describes the keys of a job.
type columns struct {
	Words         []column
	Length, Grade column
}

// layout turns positions into keys and back. It is safe for concurrent use.
type layout struct {
	columns
	width         int // of a key, in words
	words         []digit
	length, grade digit
}

// digit says where in a key the bits of a column lie. They may be split between words.
type digit struct {
	column
	fields []field
}

// field is some bits of a column, side by side in one word of a key.
type field struct {
	mask  uint64 // of the column's bits that it holds
	word  int
	shift int
}

func (c columns) keyWidth() int {
	size := bits.OnesCount64(c.Length.Mask) + bits.OnesCount64(c.Grade.Mask)
	for _, word := range c.Words {
		size += bits.OnesCount64(word.Mask)
	}
	return max((size+keyWordBits-1)/keyWordBits, 1)
}

func newLayout(c columns) *layout {
	l := &layout{columns: c, width: c.keyWidth()}
	used := 0 // bits of the key
	place := func(c column) digit {
		d := digit{column: c}
		for left := c.Mask; left != 0; {
			f := field{word: l.width - 1 - used/keyWordBits, shift: used % keyWordBits}
			for room := keyWordBits - f.shift; room > 0 && left != 0; room-- {
				lowest := left & -left
				f.mask |= lowest
				left -= lowest
				used++
			}
			d.fields = append(d.fields, f)
		}
		return d
	}
	for _, word := range c.Words {
		l.words = append(l.words, place(word))
	}
	l.length = place(c.Length)
	l.grade = place(c.Grade)
	return l
}

// strided is every so-manyth item of a slice, from the first.
type strided[T any] struct {
	items  []T
	stride int
}

// put adds to each of some keys the digit of a number, and reports whether all the numbers fit.
func (d *digit) put(keys []uint64, width int, numbers strided[int64]) (fit bool) {
	count := len(keys) / width
	var union uint64
	if len(d.fields) == 0 {
		for i := range count {
			union |= uint64(numbers.items[i*numbers.stride] - d.Low)
		}
	}
	for _, f := range d.fields {
		union |= gatherBits(strided[uint64]{keys[f.word:], width}, numbers, count, d.Low, f)
	}
	return union&^d.Mask == 0
}

// take is the inverse of put.
func (d *digit) take(numbers strided[int64], keys []uint64, width int) {
	count := len(keys) / width
	for i := range count {
		numbers.items[i*numbers.stride] = d.Low
	}
	for _, f := range d.fields {
		scatterBits(numbers, strided[uint64]{keys[f.word:], width}, count, f)
	}
}

// gradeOf reads the grade in a key.
func (l *layout) gradeOf(key []uint64) int64 {
	var grade [1]int64
	l.grade.take(strided[int64]{grade[:], 1}, key, l.width)
	return grade[0]
}

// rows is some positions, each padded to the length of the longest that a layout allows.
// Keys are made of many at once, a column at a time.
type rows struct {
	words   []int64
	lengths []int64
	grades  []int64 // empty unless the keys hold grades
}

func (r *rows) reset() {
	r.words = r.words[:0]
	r.lengths = r.lengths[:0]
	r.grades = r.grades[:0]
}

// position gives a row of a layout, without its padding.
func (l *layout) position(r *rows, index int) game.Position {
	return r.words[index*len(l.words):][:r.lengths[index]]
}

// addRow reports false if the position is too long, and then adds nothing.
func (l *layout) addRow(r *rows, p game.Position) bool {
	if len(p) > len(l.words) {
		return false
	}
	r.words = append(r.words, p...)
	for _, absent := range l.Words[len(p):] {
		r.words = append(r.words, absent.Low)
	}
	r.lengths = append(r.lengths, int64(len(p)))
	return true
}

// keys makes the keys of some rows in a buffer, and reports whether all of them fit.
func (l *layout) keys(buffer *[]uint64, r *rows) (keys []uint64, fit bool) {
	keys = resized(buffer, len(r.lengths)*l.width)
	if len(keys) == 0 {
		return keys, true
	}
	clear(keys)
	fit = l.length.put(keys, l.width, strided[int64]{r.lengths, 1})
	if len(r.grades) > 0 {
		fit = l.grade.put(keys, l.width, strided[int64]{r.grades, 1}) && fit
	}
	for i := range l.words {
		fit = l.words[i].put(keys, l.width, strided[int64]{r.words[i:], len(l.words)}) && fit
	}
	return keys, fit
}

// unpack fills rows with the positions of some keys, of which there is at least one. It leaves out their grades.
func (l *layout) unpack(r *rows, keys []uint64) {
	count := len(keys) / l.width
	resized(&r.words, count*len(l.words))
	l.length.take(strided[int64]{resized(&r.lengths, count), 1}, keys, l.width)
	for i := range l.words {
		l.words[i].take(strided[int64]{r.words[i:], len(l.words)}, keys, l.width)
	}
}
