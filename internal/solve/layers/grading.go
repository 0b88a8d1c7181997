package layers

import (
	"math/bits"
	"slices"

	"github.com/grundy-dev/grundy/internal/game"
)

// grading gives each position a number, its grade, which is meant to rise with every move. It is a sum of terms.
// It is guessed from a sample of the game (find_grading.go), and so is never trusted: steps check what they rely on.
type grading []term

// term measures a stretch of the words of a position.
type term struct {
	Kind    termKind
	From    int
	To      int // if it is not above 0, it counts back from the end
	Operand int64
	Weight  int64
}

type termKind int

const (
	sumOfWords   termKind = iota
	countOfBits           // that are set, of those that the operand has
	countOfEqual          // words that equal the operand
	countOfWords          // of the whole position
)

// of may overflow. That does no harm, since a position still has just one grade.
func (g grading) of(p game.Position) (grade int64) {
	for i := range g {
		grade += g[i].Weight * g[i].measure(p)
	}
	return grade
}

// ofRows gives the grades of some rows of a layout, in a buffer.
func (g grading) ofRows(buffer *[]int64, l *layout, r *rows) []int64 {
	grades := resized(buffer, len(r.lengths))
	length := len(l.words)
	const fewWords = 8
	if length > fewWords || slices.ContainsFunc(r.lengths, func(n int64) bool { return n != int64(length) }) {
		for i := range grades {
			grades[i] = g.of(l.position(r, i))
		}
		return grades
	}
	// The loops over short positions would cost more than their work, so this goes down each column instead.
	clear(grades)
	for _, t := range g {
		if t.Kind == countOfWords {
			for i := range grades {
				grades[i] += t.Weight * int64(length)
			}
			continue
		}
		for column := t.From; column < t.end(length); column++ {
			for i := range grades {
				grades[i] += t.Weight * t.measureWord(r.words[i*length+column])
			}
		}
	}
	return grades
}

// end gives where the term's stretch ends in a position of a length.
func (t *term) end(length int) int {
	if t.To <= 0 {
		return length + t.To
	}
	return min(t.To, length)
}

func (t *term) measure(p game.Position) (total int64) {
	if t.Kind == countOfWords {
		return int64(len(p))
	}
	for i := t.From; i < t.end(len(p)); i++ {
		total += t.measureWord(p[i])
	}
	return total
}

func (t *term) measureWord(word int64) int64 {
	switch {
	case t.Kind == countOfBits:
		return int64(bits.OnesCount64(uint64(word & t.Operand)))
	case t.Kind == sumOfWords:
		return word
	case word == t.Operand:
		return 1
	}
	return 0
}

// times gives the grading with every weight multiplied.
func (g grading) times(factor int64) (scaled grading) {
	for _, t := range g {
		t.Weight *= factor
		scaled = append(scaled, t)
	}
	return scaled
}
