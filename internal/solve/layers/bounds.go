package layers

import (
	"math"
	"math/bits"

	"github.com/grundy-dev/grundy/internal/game"
)

// Positions that are longer than mostColumns, or whose keys are wider than mostKeyWords, are left to other solvers.
const (
	mostColumns  = 1024
	mostKeyWords = 64
)

// spread sums up some numbers. Its zero value is that of none.
type spread struct {
	seen          bool
	low, high     int64
	union, common int64 // of their bits
}

func (s *spread) add(n int64) { s.merge(spread{seen: true, low: n, high: n, union: n, common: n}) }

func (s *spread) merge(other spread) {
	if !s.seen {
		*s = other
		return
	}
	s.low = min(s.low, other.low)
	s.high = max(s.high, other.high)
	s.union |= other.union
	s.common &= other.common
}

// column gives one that the numbers fit. Each step of slack doubles the range, for numbers that are yet to be seen.
func (s spread) column(slack int) column {
	const (
		mostSlackForHoles = 2
		leastHoles        = 2 // fewer may well be chance
	)
	ranged := s.rangeColumn(slack)
	varying := uint64(s.union ^ s.common)
	hasHoles := bits.OnesCount64(varying)+leastHoles <= bits.Len64(uint64(s.high-s.low))
	if s.low >= 0 && hasHoles && slack <= mostSlackForHoles {
		return column{Low: s.common, Mask: varying}
	}
	return ranged
}

// rangeColumn is column with no holes in its mask.
func (s spread) rangeColumn(slack int) column {
	span := uint64(s.high - s.low) // this is right even where the subtraction wraps
	size := bits.Len64(span) + slack
	if size >= 64 {
		return column{Low: math.MinInt64, Mask: math.MaxUint64}
	}
	mask := uint64(1)<<size - 1
	// The room is shared between both ends, but a number that has not been negative is not expected to be.
	low := s.low - int64((mask-span)/2)
	if low > s.low { // the subtraction wrapped
		low = math.MinInt64
	}
	if s.low >= 0 {
		low = max(low, 0)
	}
	return column{Low: min(low, math.MaxInt64-int64(mask)), Mask: mask}
}

// bounds sums up some positions, so that a layout can be made for them. Its zero value is that of none.
type bounds struct {
	words         []spread
	length, grade spread
}

func (b *bounds) add(p game.Position) {
	b.length.add(int64(len(p)))
	for i, word := range p {
		if i == len(b.words) {
			b.words = append(b.words, spread{})
		}
		b.words[i].add(word)
	}
}

// columns describes keys that the positions fit, with some slack, and with one step more if that takes no more words.
// It reports false if the keys would be too wide.
func (b *bounds) columns(slack int) (c columns, ok bool) {
	c = b.columnsWith(slack)
	if roomier := b.columnsWith(slack + 1); roomier.keyWidth() == c.keyWidth() {
		c = roomier
	}
	return c, b.length.high <= mostColumns && c.keyWidth() <= mostKeyWords
}

func (b *bounds) columnsWith(slack int) columns {
	shortest := int(b.length.low)
	longest := len(b.words)
	if shortest < longest {
		shortest = 0
		longest += slack * (1 + longest/8)
	}
	// The words that only some positions have are most often the items of a list, which are alike.
	var item spread
	for _, word := range b.words[min(int(b.length.low), len(b.words)):] {
		item.merge(word)
	}

	c := columns{Length: spread{low: int64(shortest), high: int64(longest)}.rangeColumn(0)}
	for i := range longest {
		word := item
		if i < int(b.length.low) {
			word = b.words[i]
		}
		c.Words = append(c.Words, word.column(slack))
	}
	if b.grade.seen {
		c.Grade = b.grade.rangeColumn(slack + 1) // random play seldom finds the longest game
	}
	return c
}
