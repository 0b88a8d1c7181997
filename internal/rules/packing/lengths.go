package packing

import (
	"slices"

	"github.com/grundy-dev/grundy/internal/rules/shape"
)

// A sequence that ends a position is written without its length (see shape.Shape.IsOpenEnded). Fields read and write
// every length, so that one can serve for all the items of a tuple. So that length is put in, and taken out again.

// openEnd finds the sequence that has no length in a position's words. It gives nil if there is none.
// Only the words before that sequence are read.
func openEnd(s *shape.Shape, words []int64) (sequence *shape.Shape, at int) {
	for s.Kind == shape.Tuple && len(s.Items) > 0 && s.Width() < 0 {
		last := len(s.Items) - 1
		for _, item := range s.Items[:last] {
			at += measure(item, words[at:])
		}
		s = s.Items[last]
	}
	if !s.IsOpenEnded() {
		return nil, 0
	}
	return s, at
}

// measure gives the number of words of the value at the front of some.
func measure(s *shape.Shape, words []int64) (width int) {
	switch s.Kind {
	case shape.Int, shape.Bool:
		return 1
	case shape.Str:
		return 1 + int(words[0])
	case shape.Optional:
		if words[0] == 0 {
			return noneWidth(s)
		}
		return 1 + measure(s.Items[0], words[1:])
	case shape.Seq, shape.Set:
		width = 1
		for range words[0] {
			width += measure(s.Items[0], words[width:])
		}
	case shape.Tuple:
		for _, item := range s.Items {
			width += measure(item, words[width:])
		}
	}
	return width
}

// withLength gives the words of a position with every length. It uses the memory of spare if it must copy them.
func withLength(spare []int64, s *shape.Shape, words []int64) []int64 {
	sequence, at := openEnd(s, words)
	if sequence == nil {
		return words
	}
	length := len(words) - at
	if sequence.Kind != shape.Str {
		length /= sequence.Items[0].Width()
	}
	spare = append(spare[:0], words[:at]...)
	spare = append(spare, int64(length))
	return append(spare, words[at:]...)
}

// withoutLength is the inverse of withLength. It works in place.
func withoutLength(s *shape.Shape, words []int64) []int64 {
	sequence, at := openEnd(s, words)
	if sequence == nil {
		return words
	}
	return slices.Delete(words, at, at+1)
}
