package render

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/rules/shape"
	"github.com/grundy-dev/grundy/internal/session"
	"github.com/grundy-dev/grundy/internal/session/study"
)

// Check writes the result of a check.
func (t Text) Check(v *study.Verdict) {
	noneFound := fmt.Sprintf("No counterexample in %s, where %s.", counted(v.Checked, "position"), v.Scope)
	switch {
	case v.Counterexample != nil:
		t.counterexample(v.Counterexample, v.Names)
	case v.Beyond != nil:
		t.paragraph(noneFound + " But it fails beyond those.")
		t.counterexample(v.Beyond, nil)
	case v.Status == session.Proved:
		t.paragraph("The guess is right. " + v.Proofs[0].String())
	default:
		t.paragraph(noneFound + " Not proved.")
		t.obstacle(v.Obstacle)
	}
	if v.Coverage != nil {
		t.coverage(v)
	} else if v.Sampled && v.Status != session.Proved {
		t.sampledNote()
	}
}

// coverage says what a program was run on and why, if that was not all of the ranges or tests little.
func (t Text) coverage(v *study.Verdict) {
	if v.Counterexample != nil {
		return
	}
	if v.Coverage.OneAnswer && v.Checked > 1 {
		t.paragraph("But they all have the same answer, so a program that always prints that would pass too.")
	}
	if v.Sampled {
		var counts []string
		for _, outcome := range []game.Outcome{game.Win, game.Loss, game.Draw} {
			if count := v.Coverage.Outcomes[outcome]; count > 0 || outcome != game.Draw {
				counts = append(counts, diag.Grouped(int64(count))+" "+outcomeAdjectives[outcome])
			}
		}
		const longestShown = 120
		largest := diag.Clip(valuesText(v.Coverage.Largest), longestShown)
		t.paragraph(fmt.Sprintf("Those were %s, and the largest was %s.", strings.Join(counts, ", "), largest))
	}
	if perRun := v.Coverage.PerRun; perRun > 0 {
		note := fmt.Sprintf("Time ran out after %s of %s, since each takes a run of the program, of about %v.",
			diag.Grouped(int64(v.Checked)), counted(v.Coverage.Solved, "position"), perRun.Round(time.Millisecond/10))
		t.paragraph(note + t.advice(" With %v, one run reads them all, after their count.", "counted") +
			t.advice(" %v allows more time.", "budget"))
	}
	if v.Coverage.Sampled {
		t.sampledNote()
	}
}

var outcomeAdjectives = map[game.Outcome]string{game.Win: "won", game.Loss: "lost", game.Draw: "drawn"}

// counterexample writes one whose point starts with the values of the named settings.
func (t Text) counterexample(c *study.Counterexample, settings []string) {
	place := t.state(c.State)
	if c.Inputs != nil {
		place = valuesText(c.Point[len(settings):])
	}
	for i, name := range settings {
		place += fmt.Sprintf(", with %s = %s", name, shape.Text(c.Point[i]))
	}
	switch {
	case c.Fault != "":
		t.paragraph(fmt.Sprintf("At %s the program %s", place, c.Fault))
	case c.Input != "":
		const wrong = "Wrong at %s: the program printed %s, and the answer is %s."
		t.paragraph(fmt.Sprintf(wrong, place, c.Got.Str(), c.Expected.Str()))
	default:
		const wrong = "Wrong at %s: %s gives %s, and the answer is %s."
		guess := cmp.Or(c.Guess, "the guess")
		t.paragraph(fmt.Sprintf(wrong, place, guess, eval.Describe(c.Got), shape.Text(c.Expected)))
	}
	if c.Answer != nil && c.Fault == "" {
		t.paragraph(t.reason(c.Answer, c.Subject))
	}
	if c.Input != "" {
		t.programInput(c.Input)
	}
}

// programInput writes what a program was given. A long input is a batch, and only its two ends are shown.
func (t Text) programInput(input string) {
	const mostLines, linesAtEachEnd, longestLine = 12, 4, 200
	lines := strings.Split(strings.TrimSuffix(input, "\n"), "\n")
	heading := "Its input:"
	if len(lines) > mostLines {
		heading = "It gets that position right alone, but not after the smaller ones. Its input:"
		lines = slices.Replace(lines, linesAtEachEnd, len(lines)-linesAtEachEnd, "...")
	}
	t.paragraph(heading)
	for _, line := range lines {
		t.paragraph(indent + diag.Clip(line, longestLine))
	}
}

// reason says why a position has its value.
func (t Text) reason(a *session.Answer, subject study.Subject) string {
	verdict := "The player to move " + Verdict(a.Value)
	isPlainLoss := a.Outcome == game.Loss && a.Score == nil
	switch {
	case a.Over():
		return verdict + ": the game is over."
	case subject == study.Grundy && !a.Partial:
		return mexReason(a)
	case isPlainLoss || a.Best == 0:
		return verdict + ": no move wins or draws."
	}
	best := a.Choices[0]
	return verdict + ", by the move " + strings.Replace(t.Move(a.To(best), best.Move), ", to ", " to ", 1) + "."
}

// mexReason lists the smallest Grundy values that a position's moves reach.
func mexReason(a *session.Answer) string {
	reached := map[int64]bool{}
	for _, choice := range a.Choices {
		reached[choice.Next.Grundy] = true
	}
	var shown []int64
	for value := int64(0); value <= a.Grundy+MostClues && len(shown) < MostClues; value++ {
		if reached[value] {
			shown = append(shown, value)
		}
	}
	values := listOf(shown, len(reached), func(value int64) string { return fmt.Sprint(value) })
	return fmt.Sprintf("Its moves reach the values %s, and the least that they miss is %d.", values, a.Grundy)
}

// obstacle says what kept a proof out of reach, unless that is nil.
func (t Text) obstacle(err error) {
	if err == nil {
		return
	}
	const longestSource = 100
	fault := diag.From(err)
	switch {
	case fault.Place.Line == 0:
		t.paragraph("No proof: " + fault.Message + ".")
	case strings.HasPrefix(fault.Place.File, "the "): // a typed expression, such as "the guess", and not a file
		t.paragraph("No proof: in " + fault.Place.File + ", " + fault.Message + ".")
	default:
		t.paragraph(fmt.Sprintf("No proof: at %v, %s.", fault.Place, fault.Message))
		t.paragraph(indent + diag.Clip(strings.TrimSpace(fault.Place.Source), longestSource))
	}
}

func (t Text) sampledNote() {
	const note = "The ranges were too large to go through, so they were sampled, from the smallest positions up."
	t.paragraph(note + t.advice(" %v allows more time.", "budget"))
}
