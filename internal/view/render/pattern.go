package render

import (
	"fmt"

	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/rules/shape"
	"github.com/grundy-dev/grundy/internal/session"
	"github.com/grundy-dev/grundy/internal/session/study"
)

// subjectWords has, for each subject, what comes before its formula, and its name.
var subjectWords = map[study.Subject]struct{ lead, name string }{
	study.Losing: {"The player to move loses exactly when", "the losing positions"},
	study.Drawn:  {"The game is a draw exactly when", "the drawn positions"},
	study.Grundy: {"The Grundy value is", "the Grundy value"},
	study.Score:  {"The score is", "the score"},
}

// Pattern writes a game's formulas, and clues for those that were not found.
func (t Text) Pattern(r *study.Report) {
	for i, f := range r.Formulas {
		if i > 0 {
			fmt.Fprintln(t.Out)
		}
		if f.Status == session.NotFound {
			const format = "No formula found for %s, on %s where %s."
			t.paragraph(fmt.Sprintf(format, subjectWords[f.Subject].name, counted(f.Checked, "position"), f.Scope))
			t.clues(r, f, i == 0)
			if i == 0 || f.Lessons.Reduced != nil {
				t.lessons(f)
			}
			continue
		}
		t.formula(f)
		if i == 0 || !sameError(f.Obstacle, r.Formulas[0].Obstacle) {
			t.obstacle(f.Obstacle)
		}
		if f.IsAutomaton() && f.Readable == nil {
			t.clues(r, f, false)
		}
	}
	if r.Sampled || r.Chosen != nil {
		fmt.Fprintln(t.Out)
	}
	if r.Chosen != nil {
		t.chosen(r)
	}
	if r.Sampled {
		t.sampledNote()
	}
}

func sameError(a, b error) bool { return a != nil && b != nil && a.Error() == b.Error() }

// formula writes one that was found, and how it is known.
func (t Text) formula(f *study.Formula) {
	words := subjectWords[f.Subject]
	if f.Readable != nil {
		fmt.Fprintf(t.Out, "%s  %s\n", words.lead, t.paint(game.Draw, diag.Printable(f.Readable.Expression())))
		format := "That formula is checked, but not proved. It agrees with an automaton of %s, which is%s."
		if f.ReadableFails {
			format = "That formula is checked on the ranges, and fails beyond them. An automaton of %s does not%s."
		}
		advice := t.advice(": %v prints it as a function", "emit")
		t.paragraph(fmt.Sprintf(format, counted(f.Proof.States, "state"), advice))
	} else if f.IsAutomaton() {
		const format = "No short formula was found for %s. An automaton of %s accepts exactly those%s."
		advice := t.advice(": %v prints it as a function", "emit")
		t.paragraph(fmt.Sprintf(format, words.name, counted(f.Proof.States, "state"), advice))
	} else {
		parts, last := f.Parts()
		fmt.Fprintf(t.Out, "%s  %s\n", words.lead, t.paint(game.Draw, diag.Printable(last.String())))
		for i, part := range parts {
			lead := "  and"
			if i == 0 {
				lead = "where"
			}
			definition := diag.Printable(part.Name + " = " + part.String())
			fmt.Fprintf(t.Out, "%s%s %s\n", indent, lead, t.paint(game.Draw, definition))
		}
	}
	evidence := f.Evidence()
	if failure := f.Failure; failure != nil {
		format := " The first failure found is %s, where it should give %s."
		if failure.ByRules {
			format = " It is wrong at %s or one move on: if it were right after each move, it would give %s there."
		}
		evidence += fmt.Sprintf(format, pointText(failure.Row), shape.Text(failure.Expected))
	}
	if below := f.Below; below != nil {
		const format = " It fails on lower numbers than the ranges have: at %s it should give %s."
		evidence += fmt.Sprintf(format, pointText(below.Row), shape.Text(below.Expected))
	}
	t.paragraph(evidence)
	if f.Plainer != nil {
		text := t.paint(game.Draw, diag.Printable(f.Plainer.Expression()))
		fmt.Fprintf(t.Out, "Where all numbers are positive, this is enough:  %s\n", text)
	}
}
