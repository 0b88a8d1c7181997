package play

import (
	"context"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/rules"
	"github.com/grundy-dev/grundy/internal/session/match"
	"github.com/grundy-dev/grundy/internal/view/render"
)

// act does what a person has typed, and reports whether the position or the turn has changed.
func (t *Terminal) act(ctx context.Context, line string) (changed bool, err error) {
	line = strings.TrimSpace(line)
	isLabel := func(move rules.Move) bool { return move.Label == line }
	// A move whose label is also a command, such as "swap", is taken as the move.
	if line != "" && slices.ContainsFunc(t.menu.Moves, isLabel) {
		return t.playTyped(ctx, line), ctx.Err()
	}
	switch strings.ToLower(line) {
	case "", "help", "?":
		t.say("%s", help)
	case "rules":
		t.begin()
	case "moves":
		t.list(len(t.menu.Moves))
	case "quit", "q", "exit":
		t.over = true
	case "swap":
		changed = t.swap()
	case "undo", "u":
		changed = t.undo()
	case "hint", "h":
		t.hint(ctx)
	default:
		changed = t.playTyped(ctx, line)
	}
	return changed, ctx.Err()
}

func (t *Terminal) playTyped(ctx context.Context, line string) (played bool) {
	move, err := t.Read(ctx, line, t.menu)
	if err != nil {
		t.sayFault(err)
		return false
	}
	t.play(ctx, move)
	if note := t.menu.Note(line); note != "" {
		t.say("%s", note)
	}
	return true
}

// sayFault writes an error as a sentence, since the game goes on.
func (t *Terminal) sayFault(err error) {
	fault := diag.From(err)
	first, size := utf8.DecodeRuneInString(fault.Message)
	t.say("%c%s.", unicode.ToUpper(first), fault.Message[size:])
	t.Text.Paragraphs(fault.Notes)
	if fault.Fix != "" {
		t.say("%s", fault.Fix)
	}
}

func (t *Terminal) swap() (changed bool) {
	if t.Machine[0] == t.Machine[1] {
		t.say("There is no machine to change sides with.")
		return false
	}
	t.Machine[0], t.Machine[1] = t.Machine[1], t.Machine[0]
	t.artist = nil
	return true
}

// undo goes back to the last turn of a side that a person plays.
func (t *Terminal) undo() (changed bool) {
	if !slices.ContainsFunc(t.Turns, func(turn match.Turn) bool { return !t.Machine[turn.Player] }) {
		t.say("There is no move of yours to take back.")
		return false
	}
	t.Undo()
	for t.Machine[t.Player] {
		t.Undo()
	}
	return true
}

// hint gives one, or says why it cannot. Either way the game goes on.
func (t *Terminal) hint(ctx context.Context) {
	hint, err := t.Hint(ctx)
	switch {
	case err == nil:
		t.say("%s", render.HintText(hint, func(move rules.Move) string { return t.describe(ctx, len(t.Turns), move) }))
	case ctx.Err() == nil:
		t.sayFault(err)
	}
}
