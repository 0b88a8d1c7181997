// Package explain teaches an answer: why the position is won, lost or drawn.
//
// [Lines], in explain.go, chooses among the arguments. A position where play has ended needs none.
// options.go argues from the values of the moves. heaps.go argues from a theorem: a sum, or a built-in game with a
// theory, may amount to some Nim heaps, and binary.go writes those in columns.
// misere.go argues from a misère quotient, and smith.go from the values of games with cycles.
// partizan.go shows how a canonical form comes of its options.
package explain

import (
	"context"
	"fmt"
	"slices"

	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/session"
	"github.com/grundy-dev/grundy/internal/view/render"
)

// mostRows is the most rows of a list or a sum that are shown.
const mostRows = 16

// The most characters that are shown of each thing that may be long.
const (
	longestPart    = 60
	longestMove    = 120
	longestList    = 120
	longestNumbers = 200
	longestReason  = 600
)

// explainer gathers the lines about one answer.
type explainer struct {
	*session.Answer
	session *session.Session
	nameOf  func(session.Choice) string // or nil
	lines   []string
}

// Lines gives the reasoning, as paragraphs. An indented line is a row of a table.
// nameOf words the moves. If it is nil, each has its label and the position that it leads to.
func Lines(
	ctx context.Context, s *session.Session, a *session.Answer, nameOf func(session.Choice) string,
) ([]string, error) {
	e := &explainer{Answer: a, session: s, nameOf: nameOf}
	if a.Over() {
		e.explainEnding()
		return e.lines, nil
	}
	e.lines = slices.Clone(a.Reasons)
	if e.isSum() && a.Grundy != game.None {
		err := e.explainSum(ctx)
		return e.lines, err
	}
	if e.isSum() && a.Smith != nil {
		err := e.explainSmithSum(ctx)
		return e.lines, err
	}
	if quotient, heaps := s.QuotientOf(a); quotient != nil {
		e.explainQuotient(quotient, heaps)
		return e.lines, nil
	}
	if !a.Partial {
		e.explainOptions()
	}
	if len(a.State) == 1 {
		e.explainTheory()
	}
	return e.lines, nil
}

func (e *explainer) isSum() bool { return len(e.State) > 1 }

func (e *explainer) say(format string, args ...any) {
	e.lines = append(e.lines, fmt.Sprintf(format, args...))
}

func (e *explainer) moveText(c session.Choice) string {
	if e.nameOf != nil {
		return e.nameOf(c)
	}
	text := render.Text{State: e.session.Shown}
	return diag.Clip(text.Move(e.To(c), c.Move), longestMove)
}

func (e *explainer) explainEnding() {
	switch traits := e.session.Rules.Traits; {
	case traits.Scoring:
		e.say("Play has ended, and the points still due to the player to move, less the opponent's, are %v.", e.Score)
	case traits.Judged:
		e.say("Play has ended, by the rules' result or for want of a move, and the player to move %s.",
			render.Verdict(e.Value))
	case traits.Partizan:
		e.say("There is no move for the player to move, who therefore %s.", render.Verdict(e.Value))
	case traits.Misere:
		e.say("There is no move. In misère play whoever cannot move wins, " +
			"so this is an N-position: the next player wins.")
	default:
		e.say("There is no move, and whoever cannot move loses. " +
			"So this is a P-position, won by the previous player, and its Grundy value is 0.")
	}
}
