package table

import (
	"slices"

	"github.com/grundy-dev/grundy/internal/game"
)

// Reader reads many positions at a time, for one goroutine.
type Reader struct {
	positions []game.Position
	numbers   []uint64
	words     []int64

	// Most keys are one word. Each of singles is a view of one of singleWords, so only those need to be written.
	singles     []game.Position
	singleWords []int64
}

// Positions is Table.Position for some references. What it gives holds until its next call.
func (r *Reader) Positions(t *Table, references []uint64) []game.Position {
	if t.isNarrow() && t.hasNumbers() && t.layout.isOneWord() {
		return r.narrowSingles(t, references)
	}
	r.positions = slices.Grow(r.positions[:0], len(references))[:len(references)]
	if !t.hasNumbers() {
		r.words = r.words[:0]
		for i, reference := range references {
			start := len(r.words)
			r.words = t.appendSpelled(r.words, reference)
			r.positions[i] = r.words[start:] // this stays right if the words move, since nothing overwrites the old
		}
		return r.positions
	}
	r.numbers = slices.Grow(r.numbers[:0], len(references))[:len(references)]
	for i, reference := range references {
		if t.isNarrow() { // the commonest case is spelled out, since number is too long to be inlined
			r.numbers[i] = narrowNumber(t.word(reference))
		} else {
			r.numbers[i] = t.number(reference)
		}
	}
	t.layout.Positions(r.positions, &r.words, r.numbers)
	return r.positions
}

// narrowSingles is Positions for a narrow table of positions of one word.
func (r *Reader) narrowSingles(t *Table, references []uint64) []game.Position {
	if len(references) > len(r.singles) {
		r.singleWords = make([]int64, 2*len(references))
		r.singles = make([]game.Position, len(r.singleWords))
		for i := range r.singles {
			r.singles[i] = r.singleWords[i : i+1 : i+1]
		}
	}
	words := r.singleWords[:len(references)]
	low := t.layout.columns[0].low
	for i, reference := range references {
		words[i] = low + int64(narrowNumber(t.word(reference)))
	}
	return r.singles[:len(references)]
}
