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
	volume := float64(b.lengths())
	for i := range b.low {
		volume *= float64(b.span(i)) + 1
	}
	return volume
}

// beyond returns the box with room to go on growing the way it has grown from before.
func (b box) beyond(before box) box {
	b = b.clone()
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
		if widths[i] = bits.Len64(b.span(i)); widths[i] > 0 {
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

// layout numbers the positions in a box, as digits in a mixed radix.
type layout struct {
	box
	columns      []column
	lengthStride uint64
	binary       bool // every radix is a power of two
}

type column struct {
	low          int64
	span, stride uint64
}

func newLayout(b box) *layout {
	l := &layout{box: b, columns: make([]column, len(b.low)), lengthStride: 1, binary: true}
	for i := range slices.Backward(l.columns) {
		l.columns[i] = column{b.low[i], b.span(i), l.lengthStride}
		l.lengthStride *= b.span(i) + 1
		l.binary = l.binary && b.span(i)&(b.span(i)+1) == 0
	}
	return l
}

func (l *layout) size() uint64 { return l.lengthStride * l.lengths() }

// number gives a position's number, or false if it is outside the box.
func (l *layout) number(p game.Position) (uint64, bool) {
	if len(p) < l.shortest || len(p) > len(l.columns) {
		return 0, false
	}
	n, columns := uint64(len(p)-l.shortest)*l.lengthStride, l.columns[:len(p)]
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

// numbers is number for a run of positions of one width.
func (l *layout) numbers(to []uint64, words []int64, width int) bool {
	if width < l.shortest || width > len(l.columns) {
		return false
	}
	base := uint64(width-l.shortest) * l.lengthStride
	switch width {
	case 1:
		c := l.columns[0]
		for i, word := range words[:len(to)] {
			digit := uint64(word - c.low)
			if to[i] = base + digit*c.stride; digit > c.span {
				return false
			}
		}
	case 2:
		c, d := l.columns[0], l.columns[1]
		for i := range to {
			pair := words[2*i : 2*i+2 : 2*i+2]
			first, second := uint64(pair[0]-c.low), uint64(pair[1]-d.low)
			if to[i] = base + first*c.stride + second*d.stride; first > c.span || second > d.span {
				return false
			}
		}
	default:
		for i := range to {
			var fits bool
			if to[i], fits = l.number(words[i*width : (i+1)*width]); !fits {
				return false
			}
		}
	}
	return true
}

// position is the inverse of number. It reuses the memory of into.
func (l *layout) position(into game.Position, n uint64) game.Position {
	length := l.shortest
	if n >= l.lengthStride {
		length, n = length+int(n/l.lengthStride), n%l.lengthStride
	}
	into = into[:0]
	for _, c := range l.columns[:length] {
		var digit uint64
		if l.binary {
			digit = n >> (bits.TrailingZeros64(c.stride) & 63) & c.span
		} else {
			digit, n = n/c.stride, n%c.stride
		}
		into = append(into, c.low+int64(digit))
	}
	return into
}
