package table

import (
	"math"
	"math/bits"
	"slices"

	"github.com/grundy-dev/grundy/internal/game"
)

const (
	// mostColumns is the longest position that is worth numbering.
	mostColumns = 128
	// numberBits is the size of a position's number. The last bit is left free, so that a number can be
	// doubled or have 1 added, and the difference of two has a sign.
	numberBits = 63
)

// Box bounds some positions. Their lengths run from Shortest to len(Low), and word i from Low[i] to High[i].
type Box struct {
	Shortest  int
	Low, High []int64
}

// EmptyBox returns the box of no positions.
func EmptyBox() Box { return Box{Shortest: math.MaxInt} }

// IsEmpty reports whether no position has been added, not even one of no words.
func (b Box) IsEmpty() bool { return b.Shortest == math.MaxInt }

func (b Box) clone() Box { return Box{b.Shortest, slices.Clone(b.Low), slices.Clone(b.High)} }

// Add widens the box to a position. Of one that is too long to number, it keeps only enough to show that.
func (b *Box) Add(p game.Position) {
	b.Shortest = min(b.Shortest, len(p))
	for i, word := range p[:min(len(p), mostColumns+1)] {
		if i == len(b.Low) {
			b.Low = append(b.Low, word)
			b.High = append(b.High, word)
		}
		b.Low[i] = min(b.Low[i], word)
		b.High[i] = max(b.High[i], word)
	}
}

// AddMoves widens the box to the positions that the moves of a node lead to. There may be millions, so it copies none.
func (b *Box) AddMoves(words []int64, width int) {
	for len(words) > 0 {
		var header game.Header
		header, words = game.CutHeader(words, width)
		for range header.Parts() {
			var part game.Position
			part, words = game.CutPart(words, width)
			b.Add(part)
		}
	}
}

// Merge widens the box to hold another.
func (b *Box) Merge(other Box) {
	shortest := min(b.Shortest, other.Shortest)
	b.Add(other.Low)
	b.Add(other.High)
	b.Shortest = shortest // the two corners are not positions, so their lengths do not count
}

func (b Box) covers(other Box) bool {
	if other.Shortest < b.Shortest || len(other.Low) > len(b.Low) {
		return false
	}
	for i := range other.Low {
		if other.Low[i] < b.Low[i] || other.High[i] > b.High[i] {
			return false
		}
	}
	return true
}

// lengths counts the lengths that a position in the box may have.
func (b Box) lengths() uint64 { return uint64(max(len(b.Low)-b.Shortest, 0) + 1) }

// span is 1 less than the count of values of word i. It is right even where the subtraction wraps.
func (b Box) span(i int) uint64 { return uint64(b.High[i] - b.Low[i]) }

// volume counts the positions in the box, roughly.
func (b Box) volume() float64 {
	if len(b.Low) > mostColumns {
		return math.Inf(1)
	}
	shorter := 0.0
	ofLength := 1.0 // the count of positions of length i
	for i := range b.Low {
		if i >= b.Shortest {
			shorter += ofLength
		}
		ofLength *= float64(b.span(i)) + 1
	}
	return shorter + ofLength
}

// beyond returns the box with room to go on growing the way it has grown from before:
// each side that has moved goes half the span further.
func (b Box) beyond(before Box) Box {
	const mostRoom = 1 << 40
	b = b.clone()
	if b.Shortest < before.Shortest {
		b.Shortest = 0
	}
	for i := range min(len(before.Low), len(b.Low)) {
		room := int64(min(b.span(i)/2, mostRoom))
		if b.Low[i] < before.Low[i] {
			if b.Low[i] >= 0 { // a word that has not been negative is not expected to be
				b.Low[i] = max(b.Low[i]-room, 0)
			} else {
				b.Low[i] = min(b.Low[i]-room, b.Low[i]) // unless the subtraction wraps
			}
		}
		if b.High[i] > before.High[i] {
			b.High[i] = max(b.High[i]+room, b.High[i]) // unless the addition wraps
		}
	}
	return b
}

// Padded returns the box with every side a power of two, as wide as a number's bits
// allow. It reports false if even the box itself needs more.
func (b Box) Padded() (Box, bool) { return b.paddedTo(numberBits) }

// paddedTo is Padded for numbers of so many bits.
func (b Box) paddedTo(size int) (Box, bool) {
	widths, fits := b.paddedWidths(size)
	if !fits {
		return b, false
	}
	b = b.clone()
	for i, width := range widths {
		span := int64(uint64(1)<<width - 1)
		// The padding is shared between both ends, but a word that has not been negative is not expected to be.
		low := b.Low[i] - (span-int64(b.span(i)))/2
		if b.Low[i] >= 0 {
			low = max(low, 0)
		}
		if low > b.Low[i] { // the subtraction wrapped
			low = math.MinInt64
		}
		b.Low[i] = min(low, math.MaxInt64-span)
		b.High[i] = b.Low[i] + span
	}
	return b, true
}

// paddedWidths gives each word the bits that it needs, and then deals out the rest, one at a time.
func (b Box) paddedWidths(size int) (widths []int, fits bool) {
	widths = make([]int, len(b.Low))
	spare := size - bits.Len64(b.lengths()-1)
	for i := range widths {
		widths[i] = bits.Len64(b.span(i))
		spare -= widths[i]
	}
	if spare < 0 || len(widths) > mostColumns {
		return nil, false
	}
	// A word that has not varied yet may be about to, but it sits out the first round.
	for round := 0; spare > 0 && len(widths) > 0; round++ {
		for i := range widths {
			if spare > 0 && (round > 0 || b.span(i) > 0) {
				widths[i]++
				spare--
			}
		}
	}
	return widths, true
}
