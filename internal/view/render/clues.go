package render

import (
	"fmt"
	"math/big"
	"strings"

	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/rules/shape"
	"github.com/grundy-dev/grundy/internal/session"
	"github.com/grundy-dev/grundy/internal/session/study"
)

// MostClues is how many terms of a sequence are shown where no formula was found.
const MostClues = 40

// Clues is what helps a person to go on, where no formula was found.
type Clues struct {
	Rows  []session.Row // the first with the subject's outcome; for a number, the first of all
	Count int           // of such rows in all
	// Sequence is for the OEIS, if the positions are single numbers. It has the Rows' positions if the subject is
	// an outcome, and otherwise their values.
	Sequence []eval.Value
}

// CluesOf gathers the clues to one subject.
func CluesOf(r *study.Report, subject study.Subject) (clues Clues) {
	for _, row := range r.Rows {
		if !isClue(row, subject) {
			continue
		}
		clues.Count++
		if clues.Count > MostClues {
			continue
		}
		clues.Rows = append(clues.Rows, row)
		if len(row.Point) != 1 || !row.Point[0].IsInteger() {
			continue
		}
		term := row.Point[0]
		if !subject.IsCondition() {
			term = eval.BigInt(row.Number(game.Measure(subject)))
		}
		clues.Sequence = append(clues.Sequence, term)
	}
	return clues
}

func isClue(row session.Row, subject study.Subject) bool {
	switch subject {
	case study.Losing:
		return row.Outcome == game.Loss
	case study.Drawn:
		return row.Outcome == game.Draw
	}
	return true
}

// clues writes those to a formula's subject. Only the main subject of a report gets them in full.
func (t Text) clues(r *study.Report, f *study.Formula, inFull bool) {
	const mostExceptions, leastTerms, mostTerms = 8, 4, 24
	clues := CluesOf(r, f.Subject)
	names := strings.Join(r.Names, ", ")
	switch {
	case f.Subject.IsCondition():
		t.paragraph(fmt.Sprintf("They are, as %s: %s", names, listOf(clues.Rows, clues.Count, pointText)))
		if len(clues.Sequence) > 1 {
			t.paragraph("Their differences: " + listOf(differences(clues.Sequence), 0, (*big.Int).String))
		}
	case !inFull:
		t.paragraph(t.advice("%v "+string(f.Subject)+" searches harder.", "of"))
	case clues.Sequence == nil:
		withValue := func(row session.Row) string {
			return fmt.Sprint(pointText(row), " ", row.Number(game.Measure(f.Subject)))
		}
		t.paragraph(fmt.Sprintf("By %s: %s", names, listOf(clues.Rows, clues.Count, withValue)))
	}
	for _, miss := range f.Near {
		exceptions := listOf(firstOf(miss.Exceptions, mostExceptions), len(miss.Exceptions), pointText)
		t.Paragraphs([]string{"Nearly:", indent + miss.Formula, indent + "except at " + exceptions})
	}
	if inFull && len(clues.Sequence) >= leastTerms {
		terms := listOf(firstOf(clues.Sequence, mostTerms), 0, shape.Text)
		t.Paragraphs([]string{"To look up in the OEIS:", indent + strings.ReplaceAll(terms, " ", "")})
	}
}

func differences(sequence []eval.Value) (gaps []*big.Int) {
	for i := 1; i < len(sequence); i++ {
		gaps = append(gaps, new(big.Int).Sub(sequence[i].BigInt(), sequence[i-1].BigInt()))
	}
	return gaps
}

func pointText(row session.Row) string { return valuesText(row.Point) }

// valuesText writes one value as itself, and any other number of them as a tuple.
func valuesText(values []eval.Value) string {
	if len(values) == 1 {
		return shape.Text(values[0])
	}
	return shape.Text(eval.Tuple(values...))
}
