package search

import (
	"slices"

	"github.com/grundy-dev/grundy/internal/formula"
)

// Variable is one that a formula may use.
type Variable struct {
	Name string
	Leaf *formula.Term // reads the cell of the same index
	// Fillers are letters of the alphabet that stand for all others, so a formula may not name them.
	Fillers  []rune
	Alphabet []rune // of a Text or a TextTable

	isItem bool // it stands for each item of a list in an outer problem
}

// letters gives those of a variable's letters that formulas may name.
func (v Variable) letters() []rune {
	const mostLetters = 6
	isFiller := func(letter rune) bool { return slices.Contains(v.Fillers, letter) }
	return firstOf(slices.DeleteFunc(slices.Clone(v.Alphabet), isFiller), mostLetters)
}

// Row is a position and its value.
type Row struct {
	Cells [][]int64 // each variable's items; an Int has one
	Value int64
	ID    int // chosen by the caller, and different for each row
}

// Problem is a table to find a formula for. Each set of rows starts with the smallest.
type Problem struct {
	Variables []Variable
	Sort      formula.Sort  // of the values
	Within    []Row         // the rows that the formula is asked for
	Beyond    []Row         // larger ones, which it is fitted on if that helps
	HeldOut   []Row         // the largest, which are kept to test it
	Constants []int64       // numbers that may matter
	Hint      *formula.Term // a formula to try first, or nil
	Linear    bool          // keep to formulas that a proof can follow, and leave it to the proof to test them
	Effort    int           // from 0 to MostEffort
	Mentions  Mentions
	// Brief keeps reasoning to sums, for a value that no one has asked for by name.
	Brief bool

	orderless []bool // for each variable, whether the order of its items is known not to matter
	// A search poses problems of its own. In one that is reduced, the variables are features. It is saturated if larger
	// rows bring no new values of those. One that is a part is about one heap of a sum, or one step of a fold.
	// One that is a case has only the rows on one side of a condition.
	reduced, saturated, isPart, isCase bool
	earlierCases                       int           // how many openings have been taken off, to leave its rows
	isRestated                         bool          // see restate.go
	outerNames                         []string      // of the variables that its own stand for
	accumulator                        *formula.Term // of the fold or the recursion that it is the step of, or nil
	// meanings leads from each variable of a reduced problem to its feature.
	meanings map[*formula.Term]*formula.Term
}

func (p *Problem) allRows() []Row { return slices.Concat(p.Within, p.Beyond, p.HeldOut) }

// Finding is the result of a search.
type Finding struct {
	Formula *formula.Term // nil if none was found
	// Failure is the first larger row on which the formula fails, if no formula survived.
	Failure *Row
	Near    []Miss // if none was found
	// Guess says that the formula rests on too few values to be trusted.
	Guess bool
	// Rivals are longer formulas that fit too. Where one differs from the formula, a new row would tell most.
	Rivals []*formula.Term
}

// Miss is a formula that nearly fits.
type Miss struct {
	Formula    *formula.Term
	Exceptions []Row
}

// Fits reports whether a formula is right on every row.
func (p *Problem) Fits(t *formula.Term) bool {
	return p.wrongRows(t, p.allRows(), 1) == nil
}

// wrongRows gives the first rows on which a formula is wrong or has no value, and at most so many.
func (p *Problem) wrongRows(t *formula.Term, rows []Row, most int) (wrong []Row) {
	const rowsAtOnce = 4 * pageRows
	for chunk := range slices.Chunk(rows, rowsAtOnce) {
		got := p.frame(chunk).Ints(t)
		for i, row := range chunk {
			if got != nil && got[i] == row.Value {
				continue
			}
			// One row without a value leaves the whole chunk without, so this row is tried alone.
			alone := p.frame(chunk[i : i+1]).Ints(t)
			if alone != nil && alone[0] == row.Value {
				continue
			}
			wrong = append(wrong, row)
			if len(wrong) == most {
				return wrong
			}
		}
	}
	return wrong
}

// frame lays rows out in columns, so that terms can be evaluated on them.
func (p *Problem) frame(rows []Row) *formula.Frame {
	frame := &formula.Frame{Rows: len(rows), Columns: make([]formula.Column, len(p.Variables))}
	for v, variable := range p.Variables {
		column := &frame.Columns[v]
		for _, row := range rows {
			if variable.Leaf.Sort() == formula.Int {
				column.Items = append(column.Items, row.Cells[v][0])
			} else {
				column.Add(row.Cells[v])
			}
		}
	}
	return frame
}

// intVariables lists the leaves of the variables that are Ints.
func (p *Problem) intVariables() (leaves []*formula.Term) {
	for _, v := range p.Variables {
		if v.Leaf.Sort() == formula.Int {
			leaves = append(leaves, v.Leaf)
		}
	}
	return leaves
}

func (p *Problem) hasOnlyInts() bool { return len(p.intVariables()) == len(p.Variables) }

// constant makes the term that always has some value, in the sort of the problem's values.
func (p *Problem) constant(value int64) *formula.Term {
	switch {
	case p.Sort == formula.Int:
		return formula.Number(value)
	case value != 0:
		return formula.True
	}
	return formula.False
}

// indexOfRow finds a row among others by its ID. It gives -1 if the row is not there.
func indexOfRow(rows []Row, sought Row) int {
	return slices.IndexFunc(rows, func(row Row) bool { return row.ID == sought.ID })
}

// firstOf gives the first count items of a list, or all of a shorter list.
func firstOf[T any](list []T, count int) []T { return list[:min(len(list), count)] }
