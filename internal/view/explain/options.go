package explain

import (
	"fmt"
	"slices"
	"strings"

	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/session"
)

// explainOptions reasons from the values of the moves, all of which the answer must have.
func (e *explainer) explainOptions() {
	e.listOptions()
	e.concludeFromBestMove()
	if e.Grundy != game.None && e.HugeGrundy == nil {
		e.explainMex()
	}
	if e.Smith != nil {
		e.explainSmithValue()
	}
}

// listOptions writes a table of the moves, from best to worst.
func (e *explainer) listOptions() {
	e.say("The options, and what each leaves to the player who moves next:")
	shown := e.Choices[:min(len(e.Choices), mostRows)]
	width := 0
	for _, c := range shown {
		width = max(width, diag.Width(e.moveText(c)))
	}
	for _, c := range shown {
		move := e.moveText(c)
		e.say("  %s%s  %s", move, padding(move, width), e.whatItLeaves(c))
	}
	if more := len(e.Choices) - len(shown); more > 0 {
		e.say("  and %s more, none of them better", diag.Grouped(int64(more)))
	}
}

// padding gives the spaces that bring a text to some width in a terminal.
func padding(text string, width int) string { return strings.Repeat(" ", width-diag.Width(text)) }

var outcomeNames = map[game.Outcome]string{game.Loss: "P: a loss", game.Win: "N: a win", game.Draw: "a draw"}

// whatItLeaves words the value of the position that a move leads to.
func (e *explainer) whatItLeaves(c session.Choice) string {
	if c.Next.Score != nil {
		sign := "-" // what is left counts for the opponent, unless the mover goes again
		if c.Again {
			sign = "+"
		}
		points := game.Move{BigPoints: c.Points}.AllPoints()
		return fmt.Sprintf("a score of %v, so the move is worth %v %s (%v) = %v",
			c.Next.Score, points, sign, c.Next.Score, c.Worth.Score)
	}
	outcome := outcomeNames[c.Next.Outcome]
	if c.Next.Smith != nil {
		return fmt.Sprintf("%s, Smith value %v", outcome, c.Next.Smith)
	}
	if e.Grundy == game.None {
		return outcome
	}
	return fmt.Sprintf("%s, Grundy value %v", outcome, c.Next.Number(game.GrundyMeasure))
}

func (e *explainer) concludeFromBestMove() {
	const soItIsWon = "So this is an N-position: the next player, the one to move, wins."
	switch best := e.Choices[0]; {
	case e.Score != nil:
		e.say("The score is the most that a move is worth: %v.", e.Score)
	case e.Outcome == game.Win && best.Again:
		e.say("A move (%s) keeps the turn in a won position. %s", e.moveText(best), soItIsWon)
	case e.Outcome == game.Win:
		e.say("A move (%s) leaves the opponent a loss. %s", e.moveText(best), soItIsWon)
	case e.Outcome == game.Loss:
		e.say("Every move lets the opponent win. " +
			"So this is a P-position: the previous player wins, and the one to move loses.")
	default:
		e.say("No move leaves the opponent a loss, but one (%s) does not let them win either. So this is a draw.",
			e.moveText(best))
	}
}

func (e *explainer) explainMex() {
	var values []int64
	for _, c := range e.Choices {
		values = append(values, c.Next.Grundy)
	}
	e.say("The Grundy value is the mex of the options' values, the least number that none of them has: mex{%s} = %d.",
		setText(values), e.Grundy)
}

// setText lists some values in order, each once. It sorts them.
func setText(values []int64) string {
	slices.Sort(values)
	var words []string
	for _, value := range slices.Compact(values) {
		words = append(words, fmt.Sprint(value))
	}
	return diag.Clip(strings.Join(words, ", "), longestList)
}
