// Package play is a match in the terminal: with arrow keys (screen.go), or as a
// plain dialogue of lines (dialogue.go). Both show the game by play.go, obey
// what is typed by commands.go, and close it by ending.go.
package play

import (
	"context"
	"fmt"
	"strings"

	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/rules"
	"github.com/grundy-dev/grundy/internal/session/match"
	"github.com/grundy-dev/grundy/internal/view/render"
)

// Levels gives the machine's chance of a lapse at each.
var Levels = map[string]float64{"perfect": 0, "hard": 0.1, "medium": 0.3, "easy": 0.6, "random": 1}

// Table is a match and who is playing it.
type Table struct {
	*match.Match
	Machine [2]bool // for each player
	Lapse   float64
	Text    render.Text // its Out gets all that is said

	menu     *match.Menu // of the person to move
	warned   bool        // that the list's numbers are not those of the labels
	movers   []string    // who made each turn; sides may have been changed since
	thinking bool        // the position has been shown, and the machine is to move
	ending   *match.Ending
	over     bool
}

const (
	help = `Type a move's number or name, or "to" and the new position. ` +
		`Or type: hint, undo, swap (change sides), moves, rules, quit.`
	slowAdvice = "Perfect play must solve the game first. With --level hard, the machine moves within seconds."

	// longestPosition is how many characters of a position are shown, and
	// longestBesideLabel is the longest that is shown after a move's label.
	longestPosition    = 400
	longestBesideLabel = 30
)

func (t *Table) say(format string, args ...any) {
	t.Text.Paragraphs([]string{fmt.Sprintf(format, args...)})
}

func (t *Table) name(player int) string {
	switch {
	case t.Machine[0] && t.Machine[1]:
		return fmt.Sprint("Machine ", player+1)
	case t.Machine[player]:
		return "The machine"
	case t.Machine[1-player]:
		return "You"
	}
	return fmt.Sprint("Player ", player+1)
}

// names gives those of both players, for one sentence.
func (t *Table) names() [2]string {
	second := t.name(1)
	if t.Machine[0] != t.Machine[1] {
		second = strings.ToLower(second)
	}
	return [2]string{t.name(0), second}
}

// does puts a verb after a player's name.
func (t *Table) does(player int, verb string) string {
	if name := t.name(player); name != "You" {
		return name + " " + verb + "s"
	}
	return "You " + verb
}

// describe words a move from a state. In a sum, only the new position says which part a label is about.
func (t *Table) describe(from rules.State, move rules.Move) string {
	if move.Label != "" && len(from) == 1 && len(t.Text.State(move.To)) > longestBesideLabel {
		return strings.Replace(t.Text.Move(nil, move), ", to Sum()", "", 1)
	}
	return t.Text.Move(move.To, move)
}

func (t *Table) begin() {
	if rules := t.About().Rules; rules != "" {
		t.say("%s", rules)
	}
	if t.Rules.Traits.Misere {
		t.say("This is misère play: wins and losses are swapped.")
	}
	if !t.Machine[0] || !t.Machine[1] {
		t.say("%s", help)
	}
}

func (t *Table) play(move rules.Move) {
	t.say("%s: %s", t.does(t.Player, "play"), t.describe(t.Now.State, move))
	t.movers = append(t.movers[:len(t.Turns)], t.name(t.Player))
	t.Play(move)
}

// step does the next thing that needs no person, and reports whether one must now act. Slow work,
// which is the machine's move or the review, has a step of its own, so that what came before is seen first.
func (t *Table) step(ctx context.Context) (waiting bool, err error) {
	switch {
	case t.ending != nil:
		t.over = true
		t.review(ctx)
		return false, ctx.Err()
	case t.thinking:
		t.thinking = false
		move, err := t.Choose(ctx, t.Lapse)
		if err == nil {
			t.play(move)
		}
		return false, err
	}
	if err := t.showPosition(ctx); err != nil {
		return false, err
	}
	t.ending, err = t.Ended(ctx)
	switch {
	case err != nil:
		return false, err
	case t.ending != nil:
		t.sayResult()
		return false, nil
	case t.Machine[t.Player]:
		t.thinking = true
		return false, nil
	}
	t.menu, err = t.Menu(ctx)
	return err == nil, err
}

func (t *Table) showPosition(ctx context.Context) error {
	picture, err := t.Show(ctx, t.Now)
	if err != nil {
		return err
	}
	if picture == "" {
		picture = diag.Clip(t.Text.State(t.Now.State), longestPosition)
	}
	t.say("")
	t.Text.Picture(picture)
	if t.Rules.Traits.Scoring {
		names := t.names()
		t.say("Points: %s %v, %s %v.", names[0], t.Points(0), names[1], t.Points(1))
	}
	return nil
}

// entry is a move's line in the list.
func (t *Table) entry(index int) string {
	return fmt.Sprintf("%3s. %s", t.menu.Keys[index], t.describe(t.Now.State, t.menu.Moves[index]))
}

// list writes the moves, up to a count of them.
func (t *Table) list(most int) {
	count := len(t.menu.Moves)
	for i := range min(count, most) {
		t.say(" %s", t.entry(i))
	}
	if count > most {
		t.say("      and %s more; type moves to see all", diag.Grouped(int64(count-most)))
	}
	t.explainList()
}

// explainList says that the moves are not listed or, the first time that it matters, what the list's numbers mean.
func (t *Table) explainList() {
	if !t.menu.Listed {
		now := diag.Clip(t.Text.State(t.Now.State), longestPosition)
		t.say("There are too many moves to list. Type the new position, which is now %s.", now)
	}
	if t.warned {
		return
	}
	if warning := t.menu.Warning(); warning != "" {
		t.warned = true
		t.say("%s", warning)
	}
}
