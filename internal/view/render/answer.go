package render

import (
	"fmt"
	"io"
	"strings"

	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/rules"
	"github.com/grundy-dev/grundy/internal/session"
)

// longestText is how many characters of a position a sentence shows.
const longestText = 400

// Text writes for people.
type Text struct {
	Out     io.Writer
	State   func(rules.State) string // writes a position as it can be typed back
	Colour  bool
	Columns int // of the terminal, or 0
}

func (t Text) state(state rules.State) string {
	return diag.Printable(diag.Clip(t.State(state), longestText))
}

// paint colours text by an outcome, in colours that colour-blind readers can tell apart.
func (t Text) paint(outcome game.Outcome, text string) string {
	if !t.Colour {
		return text
	}
	return [...]string{"\x1b[1;38;5;208m", "\x1b[1m", "\x1b[38;5;33m"}[outcome+1] + text + "\x1b[0m"
}

// Verdict says what best play brings the player to move, as the end of a sentence about them.
func Verdict(v game.Value) string {
	verb := [...]string{"loses", "draws", "wins"}[v.Outcome+1]
	switch {
	case v.Score != nil && v.Outcome != game.Draw:
		lead := strings.TrimPrefix(v.Score.String(), "-")
		return verb + " by " + lead + strings.TrimSuffix(" points", map[string]string{"1": "s"}[lead])
	case v.Remoteness > 0:
		return verb + " in " + diag.Count(v.Remoteness, "move")
	}
	return verb
}

// Move describes a move that leads to a state.
func (t Text) Move(to rules.State, move rules.Move) string {
	text := t.state(to)
	if move.Label != "" {
		text = diag.Printable(strings.ReplaceAll(diag.Clip(move.Label, longestText), "\n", " ")) + ", to " + text
	} else {
		text = "to " + text
	}
	if move.Points != nil {
		text += fmt.Sprintf(", scoring %v", move.Points)
	}
	if move.Again {
		text += ", and move again"
	}
	return text
}

// Picture writes what the rules' show gave, indented.
func (t Text) Picture(picture string) {
	for line := range strings.Lines(strings.TrimRight(picture, "\n")) {
		fmt.Fprintln(t.Out, strings.TrimRight("    "+diag.Printable(line), " \n"))
	}
}

// Answer writes a solved position.
func (t Text) Answer(a *session.Answer, detail Detail) {
	verdict := t.paint(a.Outcome, Verdict(a.Value))
	if a.Over() {
		fmt.Fprintf(t.Out, "At %s the game is over, and the player to move %s.\n", t.state(a.State), verdict)
	} else {
		fmt.Fprintf(t.Out, "From %s, the player to move %s, if both play their best.\n", t.state(a.State), verdict)
	}
	if shown := a.Choices[:min(a.Best, detail.Best)]; len(shown) > 0 && (!detail.Moves || detail.BestAsked) {
		fmt.Fprintf(t.Out, "%s:\n", bestHeading(a))
		for _, c := range shown {
			note := ""
			if a.Outcome == game.Win && a.Best > 1 && c.Worth.Remoteness != game.None {
				note = " (" + Verdict(c.Worth) + ")"
			}
			fmt.Fprintf(t.Out, "  %s%s\n", t.Move(a.To(c), c.Move), note)
		}
		if more := a.BestCount - int64(len(shown)); more > 0 {
			fmt.Fprintf(t.Out, "  and %s more\n", diag.Grouped(more))
		}
	}
	if detail.Moves && len(a.Choices) > 0 {
		t.choices(a)
	}
	if a.Grundy != game.None {
		fmt.Fprintf(t.Out, "Grundy value %v. ", a.Number(game.GrundyMeasure))
	}
	if a.Positions == 0 {
		fmt.Fprintf(t.Out, "Found by %s.\n", a.Method)
	} else {
		fmt.Fprintf(t.Out, "Found by %s, over %s.\n", a.Method, diag.Count(a.Positions, "position"))
	}
}

func bestHeading(a *session.Answer) string {
	plural := strings.Repeat("s", min(a.Best-1, 1))
	switch {
	case a.Score != nil:
		return "Best move" + plural
	case a.Outcome == game.Win:
		return "Winning move" + plural
	case a.Outcome == game.Draw:
		return "Drawing move" + plural
	case a.Partial:
		return "Every move loses, such as"
	case a.Remoteness == game.None:
		return "Every move loses"
	}
	return "Every move loses. To hold out longest"
}

func (t Text) choices(a *session.Answer) {
	fmt.Fprintln(t.Out, "Every move, best first, with what it brings the player who makes it:")
	moves, widest := make([]string, len(a.Choices)), 0
	for i, c := range a.Choices {
		moves[i] = t.Move(a.To(c), c.Move)
		widest = max(widest, min(diag.Width(moves[i]), 60))
	}
	for i, c := range a.Choices {
		fmt.Fprintf(t.Out, "  %s  %s", padRight(moves[i], widest), t.paint(c.Worth.Outcome, Verdict(c.Worth)))
		if c.Next.Grundy != game.None {
			fmt.Fprintf(t.Out, " (leaves Grundy value %v)", c.Next.Number(game.GrundyMeasure))
		}
		fmt.Fprintln(t.Out)
	}
}

// Brief writes a solved position on one line.
func (t Text) Brief(a *session.Answer, detail Detail) {
	fmt.Fprintf(t.Out, "%s: the player to move %s", t.state(a.State), t.paint(a.Outcome, Verdict(a.Value)))
	if a.Grundy != game.None {
		fmt.Fprintf(t.Out, "; Grundy value %v", a.Number(game.GrundyMeasure))
	}
	count := min(len(a.Choices), 1)
	if detail.BestAsked {
		count = min(max(a.Best, count), detail.Best)
	}
	for i, c := range a.Choices[:count] {
		lead := "or"
		if i == 0 {
			lead = "best move:"
		}
		fmt.Fprintf(t.Out, "; %s %s", lead, t.Move(a.To(c), c.Move))
	}
	fmt.Fprintln(t.Out)
}

// Step writes a move of a line of play, numbered from 1.
func (t Text) Step(number int, step session.Step) {
	if number == 1 {
		fmt.Fprintln(t.Out, "A line of best play, where First is the player to move:")
	}
	fmt.Fprintf(t.Out, "%4d. %s %s\n", number, [...]string{"First: ", "Second:"}[step.Player], t.Move(step.To, step.Move))
	if step.Repeat {
		fmt.Fprintln(t.Out, "That position has occurred before, so play can go on for ever.")
	}
}

func padLeft(text string, width int) string {
	return strings.Repeat(" ", max(0, width-diag.Width(text))) + text
}

func padRight(text string, width int) string {
	return text + strings.Repeat(" ", max(0, width-diag.Width(text)))
}

// Paragraphs writes prose, folded to the terminal. A line that is indented stays as it is.
func (t Text) Paragraphs(lines []string) {
	width := 100
	if t.Columns > 0 {
		width = min(width, t.Columns-1)
	}
	for _, line := range lines {
		line = diag.Printable(line)
		if strings.HasPrefix(line, " ") {
			fmt.Fprintln(t.Out, line)
			continue
		}
		folded := ""
		for word := range strings.FieldsSeq(line) {
			if folded != "" && diag.Width(folded+" "+word) > width {
				fmt.Fprintln(t.Out, folded)
				folded = ""
			}
			folded = strings.TrimPrefix(folded+" "+word, " ")
		}
		fmt.Fprintln(t.Out, folded)
	}
}
