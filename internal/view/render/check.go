package render

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/rules/shape"
	"github.com/grundy-dev/grundy/internal/session"
	"github.com/grundy-dev/grundy/internal/session/study"
)

func counterexampleObject(c *study.Counterexample) *Object {
	o := new(Object).addPosition(c.Position).Add("point", pointJSON(c.Row)).Add("expected", ValueJSON(c.Expected))
	if !c.Got.IsAbsent() {
		o.Add("got", ValueJSON(c.Got))
	}
	if c.Subject != "" {
		o.Add("of", string(c.Subject))
	}
	if c.Guess != "" {
		o.Add("guess", c.Guess)
	}
	if c.Input != "" {
		o.Add("stdin", c.Input)
	}
	if c.Fault != "" {
		o.Add("fault", c.Fault)
	}
	if a := c.Answer; a != nil {
		o.addValue(a.Value).Add("best", List(a.Choices[:min(a.Best, 1)], func(choice session.Choice) JSON { return moveObject(a.To(choice), choice.Move).Write }))
	}
	return o
}

// CheckObject writes the result of a check.
func CheckObject(v *study.Verdict) *Object {
	o := new(Object).Add("ok", v.Counterexample == nil).Add("status", v.Status).Add("scope", v.Scope).Add("checked", v.Checked)
	if v.Sampled {
		o.Add("sampled", true)
	}
	o.addProof(append(v.Proofs, nil)[0], v.Obstacle)
	if v.Beyond != nil {
		o.Add("beyond", counterexampleObject(v.Beyond))
	}
	if v.Counterexample != nil {
		o.Add("counterexample", counterexampleObject(v.Counterexample))
	}
	return o
}

// Check writes the result of a check.
func (t Text) Check(v *study.Verdict) {
	lines := []string{fmt.Sprintf("No counterexample in %s, where %s. Not proved.", diag.Count(int64(v.Checked), "position"), v.Scope)}
	if c := v.Counterexample; c != nil {
		lines = t.counterexample(c, v.Names)
	} else if v.Beyond != nil {
		lines = append([]string{strings.Replace(lines[0], "Not proved.", "But it fails beyond those.", 1)}, t.counterexample(v.Beyond, nil)...)
	} else if v.Status == session.Proved {
		lines = []string{"The guess is right. " + v.Proofs[0].String()}
	} else if v.Obstacle != nil {
		lines = append(lines, obstacleLines(v.Obstacle)...)
	}
	if v.Sampled && v.Status != session.Proved {
		lines = append(lines, sampledNote)
	}
	t.Paragraphs(lines)
}

func (t Text) counterexample(c *study.Counterexample, settings []string) []string {
	place := t.state(c.State)
	if c.Inputs != nil {
		place = pointText(session.Row{Point: c.Point[len(settings):]})
	}
	for i, name := range settings {
		place += fmt.Sprintf(", with %s = %s", name, shape.Text(c.Point[i]))
	}
	var lines []string
	switch {
	case c.Fault != "":
		lines = append(lines, fmt.Sprintf("At %s the program %s", place, c.Fault))
	case c.Input != "":
		lines = append(lines, fmt.Sprintf("Wrong at %s: the program printed %s, and the answer is %s.", place, c.Got.Str(), c.Expected.Str()))
	default:
		const wrong = "Wrong at %s: %s gives %s, and the answer is %s."
		guess := cmp.Or(c.Guess, "the guess")
		lines = append(lines, fmt.Sprintf(wrong, place, guess, eval.Describe(c.Got), shape.Text(c.Expected)))
	}
	if c.Answer != nil && c.Fault == "" {
		lines = append(lines, t.reason(c.Answer, c.Subject))
	}
	if c.Input != "" {
		input := strings.Split(strings.TrimSuffix(c.Input, "\n"), "\n")
		lines = append(lines, "Its input:")
		if len(input) > 12 {
			lines[len(lines)-1] = "It gets that position right alone, but not after the smaller ones. Its input:"
			input = append(append(input[:4:4], "..."), input[len(input)-4:]...)
		}
		for _, line := range input {
			lines = append(lines, "    "+diag.Clip(line, 200))
		}
	}
	return lines
}

// reason says why a position has its value.
func (t Text) reason(a *session.Answer, subject study.Subject) string {
	verdict := "The player to move " + Verdict(a.Value)
	switch {
	case a.Over():
		return verdict + ": the game is over."
	case subject == study.Grundy && !a.Partial:
		reached := map[int64]bool{}
		for _, c := range a.Choices {
			reached[c.Next.Grundy] = true
		}
		var values []int64
		for n := int64(0); n <= a.Grundy+mostClues && len(values) < mostClues; n++ {
			if reached[n] {
				values = append(values, n)
			}
		}
		return fmt.Sprintf("Its moves reach the values %s, and the least that they miss is %d.", listOf(values, len(reached), func(n int64) string { return fmt.Sprint(n) }), a.Grundy)
	case a.Outcome == game.Loss && a.Score == nil || a.Best == 0:
		return verdict + ": no move wins or draws."
	}
	return verdict + ", by the move " + strings.Replace(t.Move(a.To(a.Choices[0]), a.Choices[0].Move), ", to ", " to ", 1) + "."
}

func (o *Object) addProof(p *study.Proof, obstacle error) {
	if obstacle != nil {
		o.Add("obstacle", ErrorObject(obstacle))
	} else if p != nil {
		o.Add("proof", p.Method)
		if p.States > 0 {
			o.Add("states", p.States)
		}
	}
}

// obstacleLines says what kept a proof out of reach.
func obstacleLines(err error) []string {
	fault := diag.From(err)
	if fault.Place.Line == 0 {
		return []string{"No proof: " + fault.Message + "."}
	}
	if strings.HasPrefix(fault.Place.File, "the ") {
		return []string{"No proof: in " + fault.Place.File + ", " + fault.Message + "."}
	}
	return []string{fmt.Sprintf("No proof: at %v, %s.", fault.Place, fault.Message), "    " + diag.Clip(strings.TrimSpace(fault.Place.Source), 100)}
}
