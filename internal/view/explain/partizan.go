package explain

import (
	"context"
	"fmt"
	"strings"

	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/session"
	"github.com/grundy-dev/grundy/internal/theory/partizan"
	"github.com/grundy-dev/grundy/internal/view/render"
)

// formExplainer gathers the lines about the value of a partizan position.
type formExplainer struct {
	explainer
	valued *session.Valued
	forms  *partizan.Store
	// These say which words must be explained at the end.
	sawDominated, sawReversible bool
}

// FormLines is Lines for a partizan position whose moves have been weighed. It shows how the options give the value.
func FormLines(ctx context.Context, s *session.Session, v *session.Valued) ([]string, error) {
	e := &formExplainer{explainer: explainer{session: s}, valued: v, forms: s.Forms()}
	err := e.forms.Try(ctx, func() {
		if len(v.State) == 1 {
			e.explainForm()
		} else {
			e.explainParts()
		}
		e.say("%s", classReasons[e.forms.Class(v.Form)])
	})
	return e.lines, err
}

var classReasons = map[partizan.Class]string{
	partizan.LeftWins:     "That is greater than 0, so Left wins, whoever moves first.",
	partizan.RightWins:    "That is less than 0, so Right wins, whoever moves first.",
	partizan.NextWins:     "That is confused with 0, neither greater, less nor equal, so whoever moves first wins.",
	partizan.PreviousWins: "In a game of value 0, whoever moves first loses.",
}

func (e *formExplainer) text(v *partizan.Value) string { return e.forms.Text(v, render.LongestOption) }

func (e *formExplainer) list(values []*partizan.Value) string {
	texts := make([]string, len(values))
	for i, v := range e.forms.Sorted(values) {
		texts[i] = e.text(v)
	}
	return diag.Clip(strings.Join(texts, ","), longestList)
}

// table writes the first few rows, with their first cells padded to one width.
func (e *formExplainer) table(rows [][2]string) {
	shown := rows[:min(len(rows), mostRows)]
	width := 0
	for _, row := range shown {
		width = max(width, diag.Width(row[0]))
	}
	for _, row := range shown {
		e.say("  %s%s  %s", row[0], strings.Repeat(" ", width-diag.Width(row[0])), row[1])
	}
	if more := len(rows) - len(shown); more > 0 {
		e.say("  and %s more", diag.Grouped(int64(more)))
	}
}

func (e *formExplainer) explainParts() {
	v := e.valued
	e.say("A move is made in one part alone, so the value is the sum of the parts' values:")
	var rows [][2]string
	for i, part := range v.Parts {
		rows = append(rows, [2]string{diag.Clip(e.session.Shown(v.State[i:i+1]), longestPart), e.text(part)})
	}
	e.table(rows)
	e.say("They add up to %s. To see the options of a part, explain it by itself.", e.text(v.Form))
}

func (e *formExplainer) explainForm() {
	for _, side := range game.Sides {
		e.explainOptions(side)
	}
	if e.sawDominated {
		e.say("An option is dominated if its player has a better one. It is dropped.")
	}
	if e.sawReversible {
		e.say("An option is reversible if the opponent has an answer that leaves them no worse off than at the " +
			"start. Its player must expect that answer, so their own options from there take its place.")
	}
	left, right := e.forms.Options(e.valued.Form)
	spelled, short := "{"+e.list(left)+"|"+e.list(right)+"}", e.text(e.valued.Form)
	if spelled == short {
		e.say("So the canonical form is %s.", short)
	} else {
		e.say("So the canonical form is %s, which is written %s.", spelled, short)
	}
}

// explainOptions has a row for each value that a player can move to, with the first move that does so.
func (e *formExplainer) explainOptions(side game.Side) {
	var options []*partizan.Value
	var firsts []session.ValuedMove
	counts := map[*partizan.Value]int{}
	for _, move := range e.valued.MovesOf(side) {
		if counts[move.Part] == 0 {
			options, firsts = append(options, move.Part), append(firsts, move)
		}
		counts[move.Part]++
	}
	if len(options) == 0 {
		e.say("%s has no option.", side.Name())
		return
	}
	e.say("%s's options, and their values:", side.Name())
	var staying, going [][2]string // in this order, so that a long list loses only options that do not matter
	for i, fate := range e.forms.Fates(side, options, e.valued.Form) {
		move := diag.Clip(render.Text{State: e.session.Shown}.Move(firsts[i].To, firsts[i].Move), longestMove)
		if others := counts[options[i]] - 1; others > 0 {
			move += fmt.Sprintf(" (and %d more)", others)
		}
		row := [2]string{move, e.text(options[i]) + e.fateText(side, fate)}
		if fate.DominatedBy == nil {
			staying = append(staying, row)
		} else {
			going = append(going, row)
		}
	}
	e.table(append(staying, going...))
}

func (e *formExplainer) fateText(side game.Side, fate partizan.Fate) string {
	switch {
	case fate.DominatedBy != nil:
		e.sawDominated = true
		return ", dominated by " + e.text(fate.DominatedBy)
	case fate.ReversedBy == nil:
		return ""
	}
	e.sawReversible = true
	text := fmt.Sprintf(", reversible through %s, where %s ", e.text(fate.ReversedBy), side.Name())
	if len(fate.Replacements) == 0 {
		return text + "has no option"
	}
	return text + "can move to " + e.list(fate.Replacements)
}
