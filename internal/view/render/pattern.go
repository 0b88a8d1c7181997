package render

import (
	"fmt"
	"slices"
	"strings"

	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/formula"
	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/rules/shape"
	"github.com/grundy-dev/grundy/internal/session"
	"github.com/grundy-dev/grundy/internal/session/study"
)

// mostClues is how many terms of a sequence are shown where no formula was found.
const mostClues = 40

// clues is what helps a person to go on.
type clues struct {
	rows        []session.Row // the first with the subject's outcome; for a number, the first of all
	count       int
	sequence    []eval.Value // for the OEIS, if the positions are single numbers
	differences []eval.Value
}

func cluesOf(r *study.Report, subject study.Subject) (c clues) {
	for _, row := range r.Rows {
		if subject == study.Losing && row.Outcome != game.Loss || subject == study.Drawn && row.Outcome != game.Draw {
			continue
		}
		c.count++
		if c.count > mostClues {
			continue
		}
		c.rows = append(c.rows, row)
		if len(row.Point) != 1 || !row.Point[0].IsInteger() {
			continue
		}
		if !subject.IsCondition() {
			c.sequence = append(c.sequence, eval.BigInt(row.Number(game.Measure(subject))))
		} else if c.sequence = append(c.sequence, row.Point[0]); c.count > 1 {
			gap := eval.Int(0).BigInt()
			c.differences = append(c.differences, eval.BigInt(gap.Sub(row.Point[0].BigInt(), c.sequence[c.count-2].BigInt())))
		}
	}
	return c
}

func pointJSON(row session.Row) JSON { return List(row.Point, ValueJSON) }

// PatternObject writes a game's formulas, each under its subject.
func PatternObject(r *study.Report) *Object {
	whole := new(Object)
	for _, f := range r.Formulas {
		o := new(Object).Add("status", f.Status)
		if f.Body != nil && !f.IsAutomaton() {
			o.Add("formula", f.Body.String())
		}
		if f.Status != session.NotFound {
			o.Add("code", formula.Source(formula.Python, f.Function))
		}
		o.Add("scope", f.Scope).Add("checked", f.Checked+f.Larger).Add("larger", f.Larger)
		if r.Sampled {
			o.Add("sampled", true)
		}
		o.addProof(f.Proof, f.Obstacle)
		if f.Failure != nil {
			o.Add("beyond", counterexampleObject(f.Failure))
		}
		if c := cluesOf(r, f.Subject); f.Status == session.NotFound {
			if f.Subject.IsCondition() {
				o.Add("positions", List(c.rows, pointJSON)).Add("near", List(f.Near, func(m study.Miss) JSON {
					return new(Object).Add("formula", m.Formula).Add("exception_count", len(m.Exceptions)).Add("exceptions", List(m.Exceptions[:min(len(m.Exceptions), mostClues)], pointJSON)).Write
				}))
			}
			if c.sequence != nil {
				o.Add("sequence", List(c.sequence, ValueJSON))
			}
		}
		whole.Add(string(f.Subject), o)
	}
	return whole
}

func pointText(row session.Row) string {
	if len(row.Point) == 1 {
		return shape.Text(row.Point[0])
	}
	return shape.Text(eval.Tuple(row.Point...))
}

func listOf[T any](items []T, total int, write func(T) string) string {
	var texts []string
	for _, item := range items {
		texts = append(texts, write(item))
	}
	if total > len(items) {
		texts = append(texts, "... ("+grouped(total)+" in all)")
	}
	return strings.Join(texts, ", ")
}

var subjectWords = map[study.Subject][2]string{
	study.Losing: {"The player to move loses exactly when", "the losing positions"},
	study.Drawn:  {"The game is a draw exactly when", "the drawn positions"},
	study.Grundy: {"The Grundy value is", "the Grundy value"},
	study.Score:  {"The score is", "the score"},
}

// Pattern writes a game's formulas, and clues for the first if it was not found.
func (t Text) Pattern(r *study.Report) {
	for i, f := range r.Formulas {
		words := subjectWords[f.Subject]
		if i > 0 {
			fmt.Fprintln(t.Out)
		}
		if f.Status == session.NotFound {
			t.Paragraphs([]string{fmt.Sprintf("No formula found for %s, on %s where %s.", words[1], diag.Count(int64(f.Checked), "position"), f.Scope)})
			t.clues(r, f, i == 0)
			continue
		}
		if f.IsAutomaton() {
			t.Paragraphs([]string{fmt.Sprintf("No short formula was found for %s. An automaton of %s accepts exactly those: --emit prints it as a function.", words[1], diag.Count(int64(f.Proof.States), "state"))})
		} else {
			fmt.Fprintf(t.Out, "%s  %s\n", words[0], t.paint(game.Draw, diag.Printable(f.Body.String())))
		}
		lines := []string{f.Evidence()}
		if c := f.Failure; c != nil {
			lines[0] += fmt.Sprintf(" The first failure found is %s, where it should give %s.", pointText(c.Row), shape.Text(c.Expected))
		}
		if f.Obstacle != nil && (i == 0 || r.Formulas[0].Obstacle == nil || r.Formulas[0].Obstacle.Error() != f.Obstacle.Error()) {
			lines = append(lines, obstacleLines(f.Obstacle)...)
		}
		t.Paragraphs(lines)
		if f.IsAutomaton() {
			t.clues(r, f, false)
		}
	}
	if r.Sampled {
		t.Paragraphs([]string{"", sampledNote})
	}
}

const sampledNote = "The ranges were too large to go through, so they were sampled, from the smallest positions up. --budget allows more time."

func (t Text) clues(r *study.Report, f *study.Formula, inFull bool) {
	c := cluesOf(r, f.Subject)
	var lines []string
	switch names := strings.Join(r.Names, ", "); {
	case !inFull && !f.Subject.IsCondition():
		lines = append(lines, "--of "+string(f.Subject)+" searches harder.")
	case f.Subject.IsCondition():
		lines = append(lines, fmt.Sprintf("They are, as %s: %s", names, listOf(c.rows, c.count, pointText)))
	case c.sequence == nil:
		lines = append(lines, fmt.Sprintf("By %s: %s", names, listOf(c.rows, c.count, func(row session.Row) string {
			return fmt.Sprint(pointText(row), " ", row.Number(game.Measure(f.Subject)))
		})))
	}
	if c.differences != nil {
		lines = append(lines, "Their differences: "+listOf(c.differences, 0, shape.Text))
	}
	for _, m := range f.Near {
		lines = append(lines, "Nearly:", "    "+m.Formula, "    except at "+listOf(m.Exceptions[:min(len(m.Exceptions), 8)], len(m.Exceptions), pointText))
	}
	if inFull && len(c.sequence) > 3 {
		lines = append(lines, "To look up in the OEIS:", "    "+strings.ReplaceAll(listOf(slices.Clip(c.sequence[:min(len(c.sequence), 24)]), 0, shape.Text), " ", ""))
	}
	t.Paragraphs(lines)
}
