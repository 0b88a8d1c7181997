package layers

import (
	"math/bits"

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
	countOfWords
)

// of may overflow. That does no harm, since a position still has just one grade.
func (g grading) of(p game.Position) (grade int64) {
	for i := range g {
		grade += g[i].Weight * g[i].measure(p)
	}
	return grade
}

func (t *term) measure(p game.Position) (total int64) {
	to := min(t.To, len(p))
	if t.To <= 0 {
		to += len(p)
	}
	if t.From >= to {
		return 0
	}
	p = p[t.From:to]
	switch t.Kind {
	case sumOfWords:
		return game.Total(p)
	case countOfBits:
		for _, word := range p {
			total += int64(bits.OnesCount64(uint64(word & t.Operand)))
		}
	case countOfEqual:
		for _, word := range p {
			if word == t.Operand {
				total++
			}
		}
	case countOfWords:
		return int64(len(p))
	}
	return total
}

// times gives the grading with every weight multiplied.
func (g grading) times(factor int64) (scaled grading) {
	for _, t := range g {
		t.Weight *= factor
		scaled = append(scaled, t)
	}
	return scaled
}
