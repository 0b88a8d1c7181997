package table

import (
	"math/bits"
	"slices"

	"github.com/grundy-dev/grundy/internal/game"
)

// Layout numbers the positions in a box: the shorter first, and those of one length as digits
// in a mixed radix, with the first word the lowest. So numbers are in the order of game.Order.
type Layout struct {
	box      Box
	shortest int // as in the box; this copy keeps Number small enough to be inlined
	columns  []column
	firsts   []uint64 // the first number of each length from the shortest, and then the count of all
	binary   bool     // every radix is a power of two, so shifts can stand in for divisions
}

// column says how one word of a position becomes a digit.
type column struct {
	low    int64  // the word whose digit is 0
	span   uint64 // the largest digit
	stride uint64 // what 1 in this digit adds to the number
	width  int    // of span, in bits
}

// shiftMask changes no shift here. It tells the compiler that a shift is under 64, which saves a test.
const shiftMask = 63

// NewLayout numbers a box, which must be small enough: Padded gives one that is.
func NewLayout(b Box) *Layout {
	l := &Layout{box: b, shortest: b.Shortest, firsts: []uint64{0}, binary: true}
	stride := uint64(1) // which is also the count of positions of each length in turn
	for length := 0; ; length++ {
		if length >= b.Shortest {
			l.firsts = append(l.firsts, l.size()+stride)
		}
		if length == len(b.Low) {
			return l
		}
		span := b.span(length)
		l.columns = append(l.columns, column{low: b.Low[length], span: span, stride: stride, width: bits.Len64(span)})
		stride *= span + 1
		if span&(span+1) != 0 { // the radix is not a power of two
			l.binary = false
		}
	}
}

// Box gives the box that is numbered. It must not be changed.
func (l *Layout) Box() Box { return l.box }

func (l *Layout) size() uint64 { return l.firsts[len(l.firsts)-1] }

// isOneWord reports whether every position in the box is one word long.
func (l *Layout) isOneWord() bool { return l.shortest == 1 && len(l.columns) == 1 }

// first gives the least number of the positions of a length.
func (l *Layout) first(length int) uint64 { return l.firsts[length-l.shortest] }

// Number gives a position's number, or false if it is outside the box.
func (l *Layout) Number(p game.Position) (uint64, bool) {
	if len(p) < l.shortest || len(p) > len(l.columns) {
		return 0, false
	}
	n := l.firsts[len(p)-l.shortest]
	columns := l.columns[:len(p)]
	for i, word := range p {
		c := &columns[i]
		digit := uint64(word - c.low) // a word below low wraps, so one test covers both ends
		if digit > c.span {
			return 0, false
		}
		n += digit * c.stride
	}
	return n, true
}

// Numbers is Number for all the moves of a node that is not General. It fills an empty slice that has room.
// Every move of a solve passes through here, so the commonest widths have loops of their own.
func (l *Layout) Numbers(to []uint64, words []int64, width int) (numbers []uint64, fit bool) {
	if width != game.Varied && (width < l.shortest || width > len(l.columns)) {
		return nil, false
	}
	switch width {
	case 1:
		to = to[:len(words)]
		return to, numberWords(to, words, l.columns[0], l.first(1))
	case 2:
		c, d := l.columns[0], l.columns[1]
		first := l.first(2)
		to = to[:len(words)/2]
		for i := range to {
			pair := words[2*i : 2*i+2 : 2*i+2]
			low, high := uint64(pair[0]-c.low), uint64(pair[1]-d.low)
			to[i] = first + low + high*d.stride
			if low > c.span || high > d.span {
				return nil, false
			}
		}
	case game.Varied:
		for len(words) > 0 {
			var p game.Position
			p, words = game.CutPart(words, game.Varied)
			n, fits := l.Number(p)
			to = append(to, n)
			if !fits {
				return nil, false
			}
		}
	default:
		to = to[:len(words)/width]
		return to, numberRows(to, words, l.columns[:width], l.first(width))
	}
	return to, true
}

// numberWords is Number for positions of one word. It is kept out of line as numberRows is.
//
//go:noinline
func numberWords(to []uint64, words []int64, c column, first uint64) bool {
	to = to[:len(words)]
	for i, word := range words {
		digit := uint64(word - c.low)
		if digit > c.span {
			return false
		}
		to[i] = first + digit
	}
	return true
}

// numberRows is Number for positions of one length, whose columns and first number it need not look up for each.
// It is kept out of line so that its inner loop has the registers to itself.
//
//go:noinline
func numberRows(to []uint64, words []int64, columns []column, first uint64) bool {
	for i := range to {
		n := first
		row := words[i*len(columns):][:len(columns)]
		for k := range columns {
			c := &columns[k]
			digit := uint64(row[k] - c.low)
			if digit > c.span {
				return false
			}
			n += digit * c.stride
		}
		to[i] = n
	}
	return true
}

// Position is the inverse of Number. It reuses the memory of into.
func (l *Layout) Position(into game.Position, n uint64) game.Position {
	length := len(l.columns)
	for n < l.first(length) {
		length--
	}
	n -= l.first(length)
	into = into[:0]
	for _, c := range l.columns[:length] {
		var digit uint64
		switch {
		case l.binary:
			digit = n & c.span
			n >>= c.width & shiftMask
		case n <= c.span: // the last digit that is not 0 needs no division
			digit = n
			n = 0
		default:
			digit = n % (c.span + 1)
			n /= c.span + 1
		}
		into = append(into, c.low+int64(digit))
	}
	return into
}

// Positions is Position for many numbers, whose words it lays side by side in a buffer.
func (l *Layout) Positions(into []game.Position, buffer *[]int64, numbers []uint64) {
	width := len(l.columns)
	*buffer = slices.Grow((*buffer)[:0], width*len(numbers))
	words := (*buffer)[:width*len(numbers)]
	if !l.binary || l.shortest != width {
		for i, n := range numbers {
			into[i] = l.Position(words[i*width:][:0], n)
		}
		return
	}
	// Each word is a field of bits in the number, so it is quickest to go a column at a time.
	for k, c := range l.columns {
		shift := bits.TrailingZeros64(c.stride) & shiftMask
		for i, n := range numbers {
			words[i*width+k] = c.low + int64(n>>shift&c.span)
		}
	}
	for i := range numbers {
		into[i] = words[i*width : (i+1)*width]
	}
}
