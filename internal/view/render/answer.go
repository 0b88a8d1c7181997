package render

import (
	"fmt"

	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/session"
)

// Detail says how much of an answer to show.
type Detail struct {
	Best  int  // the most best moves
	Moves bool // every move's value
	// BestAsked says that Best is the user's choice, so it holds even where text would list one best move, or none.
	BestAsked bool
	Genus     string // "" unless it was asked for
}

// Answer writes a solved position.
func (t Text) Answer(a *session.Answer, detail Detail) {
	verdict := t.paint(a.Outcome, Verdict(a.Value))
	mover := playerToMove(a.State)
	if a.Over() {
		fmt.Fprintf(t.Out, "At %s the game is over, and %s %s.\n", t.state(a.State), mover, verdict)
	} else {
		fmt.Fprintf(t.Out, "From %s, %s %s, if both play their best.\n", t.state(a.State), mover, verdict)
	}
	if a.WasDraw && !a.Over() {
		fmt.Fprintf(t.Out, "Best play gives a draw, which the rules count as a %v for that player.\n", a.Outcome)
	}
	if !detail.Moves || detail.BestAsked {
		t.bestMoves(a, detail.Best)
	}
	if detail.Moves && len(a.Choices) > 0 {
		t.everyMove(a)
	}
	if detail.Genus != "" {
		fmt.Fprintf(t.Out, "Genus %s. ", detail.Genus)
	}
	if a.Grundy != game.None {
		fmt.Fprintf(t.Out, "Grundy value %v. ", a.Number(game.GrundyMeasure))
	}
	if a.Smith != nil {
		fmt.Fprintf(t.Out, "Smith value %v. ", a.Smith)
	}
	if a.TooLargeForSmith {
		fmt.Fprint(t.Out, t.advice("Play can go round a cycle; grundy table %v grundy gives the Smith value.\n", ofOption))
	}
	if a.Positions == 0 {
		fmt.Fprintf(t.Out, "Found by %s.\n", a.Method)
	} else {
		fmt.Fprintf(t.Out, "Found by %s, over %s.\n", a.Method, diag.Count(a.Positions, "position"))
	}
}

func (t Text) bestMoves(a *session.Answer, most int) {
	shown := firstOf(a.Choices[:a.Best], most)
	if len(shown) == 0 {
		return
	}
	fmt.Fprintf(t.Out, "%s:\n", bestHeading(a))
	severalWin := a.Outcome == game.Win && a.Best > 1
	for _, choice := range shown {
		speed := ""
		if severalWin && choice.Worth.Remoteness != game.None {
			speed = " (" + Verdict(choice.Worth) + ")"
		}
		fmt.Fprintf(t.Out, "  %s%s\n", t.Move(a.To(choice), choice.Move), speed)
	}
	if more := a.BestCount - int64(len(shown)); more > 0 {
		fmt.Fprintf(t.Out, "  and %s more\n", diag.Grouped(more))
	}
}

func bestHeading(a *session.Answer) string {
	moves := "move"
	if a.Best > 1 {
		moves = "moves"
	}
	switch {
	case a.Score != nil:
		return "Best " + moves
	case a.Outcome == game.Win:
		return "Winning " + moves
	case a.Outcome == game.Draw:
		return "Drawing " + moves
	case a.Partial:
		return "Every move loses, such as"
	case a.Remoteness == game.None:
		return "Every move loses"
	}
	return "Every move loses. To hold out longest"
}

func (t Text) everyMove(a *session.Answer) {
	fmt.Fprintln(t.Out, "Every move, best first, with what it brings the player who makes it:")
	moves := make([]string, len(a.Choices))
	width := 0
	for i, choice := range a.Choices {
		moves[i] = t.Move(a.To(choice), choice.Move)
		width = max(width, min(diag.Width(moves[i]), widestColumn))
	}
	for i, choice := range a.Choices {
		fmt.Fprintf(t.Out, "  %s  %s", padRight(moves[i], width), t.paint(choice.Worth.Outcome, Verdict(choice.Worth)))
		if choice.Next.Grundy != game.None {
			fmt.Fprintf(t.Out, " (leaves Grundy value %v)", choice.Next.Number(game.GrundyMeasure))
		}
		if choice.Next.Smith != nil {
			fmt.Fprintf(t.Out, " (leaves Smith value %v)", choice.Next.Smith)
		}
		fmt.Fprintln(t.Out)
	}
}

// Brief writes a solved position on one line.
func (t Text) Brief(a *session.Answer, detail Detail) {
	fmt.Fprintf(t.Out, "%s: %s %s", t.state(a.State), playerToMove(a.State), t.paint(a.Outcome, Verdict(a.Value)))
	if a.Grundy != game.None {
		fmt.Fprintf(t.Out, "; Grundy value %v", a.Number(game.GrundyMeasure))
	}
	if a.Smith != nil {
		fmt.Fprintf(t.Out, "; Smith value %v", a.Smith)
	}
	if detail.Genus != "" {
		fmt.Fprintf(t.Out, "; genus %s", detail.Genus)
	}
	most := 1
	if detail.BestAsked {
		most = min(max(a.Best, 1), detail.Best)
	}
	lead := "best move:"
	for _, choice := range firstOf(a.Choices, most) {
		fmt.Fprintf(t.Out, "; %s %s", lead, t.Move(a.To(choice), choice.Move))
		lead = "or"
	}
	fmt.Fprintln(t.Out)
}

// playerLabels are of one width, so that the moves line up.
var playerLabels = [2]string{"First: ", "Second:"}

// sideLabels take their place in a partizan game.
var sideLabels = [...]string{game.Left: "Left: ", game.Right: "Right:"}

// Step writes a move of a line of play, numbered from 1.
func (t Text) Step(number int, step session.Step) {
	heading, player := "A line of best play, where First is the player to move:", playerLabels[step.Player]
	if step.Side != game.Neither {
		heading, player = "A line of best play:", sideLabels[step.Side]
	}
	if number == 1 {
		fmt.Fprintln(t.Out, heading)
	}
	fmt.Fprintf(t.Out, "%4d. %s %s\n", number, player, t.Move(step.To, step.Move))
	if step.Repeat {
		fmt.Fprintln(t.Out, "That position has occurred before, so play can go on for ever.")
	}
}
