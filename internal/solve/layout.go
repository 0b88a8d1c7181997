package solve

import (
	"math"
	"math/bits"
	"slices"

	"github.com/grundy-dev/grundy/internal/game"
)

// mostColumns is the longest position that is worth packing.
const mostColumns = 128

// box bounds some positions: their lengths, and the word at each index.
type box struct {
	shortest  int
	low, high []int64
}

func emptyBox() box { return box{shortest: math.MaxInt} }

func (b box) clone() box { return box{b.shortest, slices.Clone(b.low), slices.Clone(b.high)} }

func (b *box) add(p game.Position) {
	b.shortest = min(b.shortest, len(p))
	for i, word := range p[:min(len(p), mostColumns+1)] {
		if i == len(b.low) {
			b.low, b.high = append(b.low, word), append(b.high, word)
		}
		b.low[i], b.high[i] = min(b.low[i], word), max(b.high[i], word)
	}
}

func (b *box) merge(other box) {
	shortest := min(b.shortest, other.shortest)
	b.add(other.low)
	b.add(other.high)
	b.shortest = shortest
}

func (b box) lengths() uint64 { return uint64(max(len(b.low)-b.shortest, 0) + 1) }

func (b box) span(i int) uint64 { return uint64(b.high[i] - b.low[i]) }

// volume counts the positions in the box, roughly.
func (b box) volume() float64 {
	if len(b.low) > mostColumns {
		return math.Inf(1)
	}
	volume, stride := 0.0, 1.0
	for i := range b.low {
		if i >= b.shortest {
			volume += stride
		}
		stride *= float64(b.span(i)) + 1
	}
	return volume + stride
}

// beyond returns the box with room to go on growing the way it has grown from before.
func (b box) beyond(before box) box {
	b = b.clone()
	if b.shortest < before.shortest {
		b.shortest = 0
	}
	for i := range min(len(before.low), len(b.low)) {
		room := int64(min(b.span(i)/2, 1<<40))
		if b.low[i] < before.low[i] && b.low[i] >= 0 {
			b.low[i] = max(b.low[i]-room, 0)
		} else if b.low[i] < before.low[i] {
			b.low[i] = min(b.low[i]-room, b.low[i])
		}
		if b.high[i] > before.high[i] {
			b.high[i] = max(b.high[i]+room, b.high[i])
		}
	}
	return b
}

// padded returns the box with every side a power of two, as wide as 63 bits
// allow, or false if even the box itself needs more.
func (b box) padded() (box, bool) {
	widths, spare := make([]int, len(b.low)), 63-bits.Len64(b.lengths()-1)
	var varying []int
	for i := range widths {
		widths[i] = bits.Len64(b.span(i))
		if widths[i] > 0 {
			varying = append(varying, i)
		}
		spare -= widths[i]
	}
	if spare < 0 || len(widths) > mostColumns {
		return b, false
	}
	// A word that has not varied yet may be about to, so it gets bits last.
	for round := 0; spare > 0 && len(widths) > 0; round++ {
		for i := range widths {
			if spare > 0 && (round > 0 || slices.Contains(varying, i)) {
				widths[i]++
				spare--
			}
		}
	}
	b = b.clone()
	for i, width := range widths {
		span := int64(uint64(1)<<width - 1)
		low := b.low[i] - (span-int64(b.span(i)))/2
		if b.low[i] >= 0 {
			low = max(low, 0)
		}
		if low > b.low[i] { // the subtraction wrapped
			low = math.MinInt64
		}
		b.low[i] = min(low, math.MaxInt64-span)
		b.high[i] = b.low[i] + span
	}
	return b, true
}

// layout numbers the positions in a box: the shorter first, and those of one
// length as digits in a mixed radix, with the first word the lowest.
type layout struct {
	box
	columns []column
	firsts  []uint64 // the first number of each length from the shortest, and then the count of all
	binary  bool     // every radix is a power of two
}

type column struct {
	low          int64
	span, stride uint64
	width        int // of span, in bits
}

func newLayout(b box) *layout {
	l := &layout{box: b, firsts: []uint64{0}, binary: true}
	for i, stride := 0, uint64(1); ; i++ {
		if i >= b.shortest {
			l.firsts = append(l.firsts, l.size()+stride)
		}
		if i == len(b.low) {
			return l
		}
		l.columns = append(l.columns, column{b.low[i], b.span(i), stride, bits.Len64(b.span(i))})
		stride *= b.span(i) + 1
		l.binary = l.binary && b.span(i)&(b.span(i)+1) == 0
	}
}

func (l *layout) size() uint64 { return l.firsts[len(l.firsts)-1] }

// number gives a position's number, or false if it is outside the box.
func (l *layout) number(p game.Position) (uint64, bool) {
	if len(p) < l.shortest || len(p) > len(l.columns) {
		return 0, false
	}
	n, columns := l.firsts[len(p)-l.shortest], l.columns[:len(p)]
	for i, word := range p {
		c := &columns[i]
		digit := uint64(word - c.low)
		if digit > c.span {
			return 0, false
		}
		n += digit * c.stride
	}
	return n, true
}

// numbers is number for the plain moves of a node. It appends to a slice that has room.
func (l *layout) numbers(to []uint64, words []int64, width int) ([]uint64, bool) {
	if width != game.Varied && (width < l.shortest || width > len(l.columns)) {
		return nil, false
	}
	switch width {
	case 1:
		c, first := l.columns[0], l.firsts[1-l.shortest]
		to = to[:len(words)]
		for i, word := range words {
			digit := uint64(word - c.low)
			to[i] = first + digit
			if digit > c.span {
				return nil, false
			}
		}
	case 2:
		c, d, first := l.columns[0], l.columns[1], l.firsts[2-l.shortest]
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
			p, words = firstMove(words, width)
			n, fits := l.number(p)
			to = append(to, n)
			if !fits {
				return nil, false
			}
		}
	default:
		to = to[:len(words)/width]
		return to, numberRows(to, words, l.columns[:width], l.firsts[width-l.shortest])
	}
	return to, true
}

// numberRows is number for positions of one length, whose columns and first number it need not look up for each.
//
//go:noinline
func numberRows(to []uint64, words []int64, columns []column, first uint64) bool {
	for i := range to {
		n, row := first, words[i*len(columns):][:len(columns)]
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

// firstMove cuts the first of some plain moves from the rest.
func firstMove(words []int64, width int) (game.Position, []int64) {
	if width == game.Varied {
		width, words = int(words[0]), words[1:]
	}
	return words[:width], words[width:]
}

// position is the inverse of number. It reuses the memory of into.
func (l *layout) position(into game.Position, n uint64) game.Position {
	length := len(l.columns)
	for n < l.firsts[length-l.shortest] {
		length--
	}
	n, into = n-l.firsts[length-l.shortest], into[:0]
	for _, c := range l.columns[:length] {
		digit := n & c.span
		if l.binary {
			n >>= c.width & 63
		} else if n <= c.span {
			digit, n = n, 0
		} else {
			digit, n = n%(c.span+1), n/(c.span+1)
		}
		into = append(into, c.low+int64(digit))
	}
	return into
}

// positions is position for many numbers, whose words it lays side by side in a buffer.
func (l *layout) positions(into []game.Position, buffer *[]int64, numbers []uint64) {
	width := len(l.columns)
	*buffer = slices.Grow((*buffer)[:0], width*len(numbers))
	words := (*buffer)[:width*len(numbers)]
	if !l.binary || l.shortest != width {
		for i, n := range numbers {
			into[i] = l.position(words[i*width:][:0], n)
		}
		return
	}
	for k, c := range l.columns {
		shift := bits.TrailingZeros64(c.stride) & 63
		for i, n := range numbers {
			words[i*width+k] = c.low + int64(n>>shift&c.span)
		}
	}
	for i := range numbers {
		into[i] = words[i*width : (i+1)*width]
	}
}
