// Package render writes the session's results for people, as text, CSV, b-files and pictures. JSON is package api's.
//
// Text is the writer of sentences. text.go has what all of them share: colour, folding, and the words for a value
// and a move. The other files have a result each:
//
//	answer.go             a solved position, and a line of play
//	table.go              Table, which takes a table's rows, and its forms for programs: CSV and b-files
//	text_table.go         a Table laid out as a sequence or a list; text_grid.go, as a grid
//	plot.go               a Table, or a heap game's sequence, as a picture of package plot
//	pattern.go, clues.go  formulas, and what helps where none was found
//	check.go              the verdict on a guess or a program
//	period.go             a heap game's sequence
//	partizan.go           canonical forms; thermograph.go draws them
//	graph.go              a game's graph as DOT; graph_svg.go, as SVG
//	match.go              the sentences of a match that the terminal and the page share
//
// What comes from rules, such as a label, goes through diag.Printable, so that it cannot control a terminal.
package render

import (
	"fmt"
	"io"
	"strings"

	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/rules"
)

const (
	longestText  = 400 // the characters of a position or a label that a sentence shows
	widestColumn = 60  // a longer entry sticks out, and does not push all the others aside
	widestProse  = 100
	indent       = "    "
)

// Text writes for people.
type Text struct {
	Out      io.Writer
	State    func(rules.State) string // writes a position as it can be typed back
	Colour   bool
	Columns  int // of the terminal, or 0
	Spelling Spelling
}

// Spelling gives a front's name for an option, or "" if it has no such option. Nil is the command line's.
type Spelling func(diag.Option) string

// advice gives a sentence in which %v stands for an option, or "" if the reader has no such option.
func (t Text) advice(format string, option diag.Option) string {
	name := option.String()
	if t.Spelling != nil {
		name = t.Spelling(option)
	}
	if name == "" {
		return ""
	}
	return fmt.Sprintf(format, name)
}

func (t Text) state(state rules.State) string {
	return diag.Printable(diag.Clip(t.State(state), longestText))
}

// The terminal's codes for the outcomes. Colour-blind readers can tell these apart.
const (
	boldOrange = "\x1b[1;38;5;208m"
	bold       = "\x1b[1m"
	blue       = "\x1b[38;5;33m"
	plainStyle = "\x1b[0m"
)

// paint colours text by an outcome.
func (t Text) paint(outcome game.Outcome, text string) string {
	switch {
	case !t.Colour:
		return text
	case outcome == game.Loss:
		return boldOrange + text + plainStyle
	case outcome == game.Win:
		return blue + text + plainStyle
	}
	return bold + text + plainStyle
}

var outcomeVerbs = map[game.Outcome]string{game.Loss: "loses", game.Draw: "draws", game.Win: "wins"}

// Verdict says what best play brings the player to move, as the end of a sentence about them.
func Verdict(v game.Value) string {
	verb := outcomeVerbs[v.Outcome]
	switch {
	case v.Score != nil && v.Outcome != game.Draw:
		return verb + " by " + points(strings.TrimPrefix(v.Score.String(), "-"))
	case v.Remoteness > 0:
		return verb + " in " + diag.Count(v.Remoteness, "move")
	}
	return verb
}

// points puts the noun after a number of points.
func points(digits string) string {
	if digits == "1" {
		return "1 point"
	}
	return digits + " points"
}

// Move describes a move that leads to a state.
func (t Text) Move(to rules.State, move rules.Move) string {
	text := "to " + t.state(to)
	if move.Label != "" {
		label := strings.ReplaceAll(diag.Clip(move.Label, longestText), "\n", " ")
		text = diag.Printable(label) + ", " + text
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
		fmt.Fprintln(t.Out, strings.TrimRight(indent+diag.Printable(line), " \n"))
	}
}

// Paragraphs writes prose, folded to the terminal. A line that is indented stays as it is.
func (t Text) Paragraphs(lines []string) {
	for _, line := range lines {
		t.paragraph(line)
	}
}

func (t Text) paragraph(text string) {
	text = diag.Printable(text)
	if strings.HasPrefix(text, " ") {
		fmt.Fprintln(t.Out, text)
		return
	}
	width := widestProse
	if t.Columns > 0 {
		width = min(width, t.Columns-1)
	}
	line := ""
	for word := range strings.FieldsSeq(text) {
		switch {
		case line == "":
			line = word
		case diag.Width(line+" "+word) > width:
			fmt.Fprintln(t.Out, line)
			line = word
		default:
			line += " " + word
		}
	}
	fmt.Fprintln(t.Out, line)
}

func padding(text string, width int) string {
	return strings.Repeat(" ", max(0, width-diag.Width(text)))
}

func padLeft(text string, width int) string  { return padding(text, width) + text }
func padRight(text string, width int) string { return text + padding(text, width) }

func grouped(n int) string { return diag.Grouped(int64(n)) }

func counted(n int, noun string) string { return diag.Count(int64(n), noun) }

// firstOf gives the first few of some items, or all if there are no more.
func firstOf[T any](items []T, most int) []T { return items[:min(len(items), most)] }

// listOf writes some items with commas between. If they are only the first of a total, it says so.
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
