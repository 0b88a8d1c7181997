package search

import (
	"slices"

	"github.com/grundy-dev/grundy/internal/formula"
)

// Mentions are what the text that made a table says, such as the rules of a game. A formula often says the same, so
// these are the best features, and cost little: the reader has seen them already.
type Mentions struct {
	Shapes      []Shape
	Summaries   []Summary
	Words       []string // short strings: letters, words, and sets of letters
	Digits      bool     // numbers are written out in decimal
	LetterCodes bool     // letters are read as numbers
}

// Shape is an expression or a test over ints, such as x % a == 0. Any Ints may fill its holes.
type Shape struct {
	Term  *formula.Term
	Holes []*formula.Term
}

// Summary is a function that makes an Int or a Bool of a variable of some sort.
type Summary struct {
	Op *formula.Op
	Of formula.Sort
}

// mentionCost is what a filled shape costs.
const mentionCost = 2

// filled gives the shapes of one sort, with all of needed in some of their holes, and some of spare in the others.
// No operand fills two holes.
func (m Mentions) filled(sort formula.Sort, needed, spare []*formula.Term) (terms []*formula.Term) {
	const mostFilled = 48
	operands := slices.Concat(needed, spare)
	for _, shape := range m.Shapes {
		if shape.Term.Sort() != sort {
			continue
		}
		for _, chosen := range arrangements(operands, len(shape.Holes)) {
			isLeftOut := func(operand *formula.Term) bool { return !slices.Contains(chosen, operand) }
			if slices.ContainsFunc(needed, isLeftOut) {
				continue
			}
			with := map[*formula.Term]*formula.Term{}
			for i, hole := range shape.Holes {
				with[hole] = chosen[i]
			}
			cost := max(mentionCost, len(chosen)) + len(shape.Term.Definitions()) // those are only for Python
			terms = append(terms, shape.Term.Replace(with).Costing(cost))
		}
	}
	return firstOf(terms, mostFilled)
}

// arrangements lists the ways to pick some distinct terms in order.
func arrangements(terms []*formula.Term, count int) (all [][]*formula.Term) {
	if count == 0 {
		return [][]*formula.Term{nil}
	}
	for _, earlier := range arrangements(terms, count-1) {
		for _, t := range terms {
			if !slices.Contains(earlier, t) {
				all = append(all, append(slices.Clone(earlier), t))
			}
		}
	}
	return all
}
