package packing

import (
	"slices"

	"github.com/grundy-dev/grundy/internal/rules/shape"
)

// A sequence that ends a position is written without its length (see shape.Shape.IsOpenEnded). Fields read and write
// every length, so that one can serve for all the items of a tuple. So that length is put in, and taken out again.

// openEnd is the sequence that has no length in the positions of a shape.
type openEnd struct {
	before    []*shape.Shape // of the values before it
	itemWidth int            // 0 if there is no such sequence
}

func openEndOf(s *shape.Shape) (end openEnd) {
	for s.Kind == shape.Tuple && len(s.Items) > 0 {
		last := len(s.Items) - 1
		end.before = append(end.before, s.Items[:last]...)
		s = s.Items[last]
	}
	switch {
	case s.Kind == shape.Str:
		end.itemWidth = 1
	case s.IsOpenEnded():
		end.itemWidth = s.Items[0].Width()
	}
	return end
}

// start gives where the sequence starts in the words of a position.
func (end *openEnd) start(words []int64) (at int) {
	for _, s := range end.before {
		at += measure(s, words[at:])
	}
	return at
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
			return s.NoneWidth()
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

// withLength gives the words of a position with every length.
func (end *openEnd) withLength(words []int64) []int64 {
	if end.itemWidth == 0 {
		return words
	}
	at := end.start(words)
	length := (len(words) - at) / end.itemWidth
	return slices.Concat(words[:at], []int64{int64(length)}, words[at:])
}

// withoutLength is the inverse of withLength. It works in place.
func (end *openEnd) withoutLength(words []int64) []int64 {
	if end.itemWidth == 0 {
		return words
	}
	at := end.start(words)
	return slices.Delete(words, at, at+1)
}
