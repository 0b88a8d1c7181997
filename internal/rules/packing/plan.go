package packing

import (
	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/rules/shape"
)

// mostKeyWords is the length of the longest key.
const mostKeyWords = 8

// Counts often grow past what the samples show, and to widen a plan late costs a pass over all that has been solved. So
// the first plan gives them a spare bit each. It does not where keys are so short that a table may have a cell for
// every one, or would become so long that a table cannot keep a key and its value in one word.
const (
	mostTightBits = 26
	mostRoomyBits = 48
)

// Plan says how the positions of one shape are packed. It is safe for concurrent use.
type Plan struct {
	Root *Field // of the whole position
	end  openEnd
}

// Learn makes a plan that has a key for each of some positions, and for all that an earlier plan has one for, unless
// that is nil. It gives nil if there is none. The shape must be plain, and there must be a position.
func Learn(s *shape.Shape, positions []game.Position, earlier *Plan) *Plan {
	root := newField(s)
	if root == nil {
		return nil
	}
	if earlier != nil {
		root = earlier.Root.clone()
	}
	end := openEndOf(s)
	for _, p := range positions {
		if isEscaped(p) {
			return nil
		}
		root.learn(end.withLength(p))
	}
	root.shareMembers()
	roomy := root.clone()
	if !root.arrangeRoot() {
		return nil
	}
	if earlier == nil && root.Bits() > mostTightBits {
		roomy.addHeadroom()
		if roomy.arrangeRoot() && roomy.Bits() <= mostRoomyBits {
			root = roomy
		}
	}
	return &Plan{Root: root, end: end}
}

// isEscaped reports whether a position does not fit its shape.
func isEscaped(p game.Position) bool { return len(p) > 0 && p[0] == shape.Escape }

// arrangeRoot is arrange for the arguments of moves. A key must have a word, so they must vary.
func (f *Field) arrangeRoot() bool {
	if f.variety != manyValues {
		return false
	}
	if f.kind() == shape.Tuple {
		return f.arrangeTuple(mostNamedArguments + 1)
	}
	return f.arrange()
}

// KeyBits gives the size of each word of a key.
func (p *Plan) KeyBits() []int { return p.Root.Words }

// Key packs a position into the memory of into. It reports false if the position has no key.
func (p *Plan) Key(into, position game.Position) (key game.Position, fits bool) {
	if isEscaped(position) {
		return into[:0], false
	}
	words, _, fits := p.Root.pack(p.end.withLength(position))
	return append(into[:0], words[:len(p.Root.Words)]...), fits
}

// Position is the inverse of Key.
func (p *Plan) Position(into, key game.Position) game.Position {
	var words fieldWords
	copy(words[:], key)
	return p.end.withoutLength(p.Root.unpack(into[:0], words))
}

// fieldWords holds the words of any field.
type fieldWords [mostKeyWords]int64

// put adds a piece at its place, which must hold zeros.
func (w *fieldWords) put(place Place, piece int64) { w[place.Word] |= piece << place.Shift }

// take gives the piece at a place.
func (w *fieldWords) take(place Place) int64 { return w[place.Word] >> place.Shift & place.Mask() }
