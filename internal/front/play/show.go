package play

import (
	"context"
	"fmt"
	"strings"

	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/rules"
)

const (
	help = `Type a move's number or name, or "to" and the new position. ` +
		`Or type: hint, undo, swap (change sides), moves, rules, quit.`

	// longestPosition is how many characters of a position are shown, and
	// longestBesideLabel is the longest that is shown after a move's label.
	longestPosition    = 400
	longestBesideLabel = 30
)

// slowAdvice is for a person who has waited long for the machine's move.
var slowAdvice = fmt.Sprintf("Perfect play must solve the game first. With %v hard, the machine moves within seconds.",
	diag.Option("level"))

func (t *Terminal) say(format string, args ...any) {
	t.Text.Paragraphs([]string{fmt.Sprintf(format, args...)})
}

// name gives that of a player, to start a sentence with.
func (t *Terminal) name(player int) string {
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
func (t *Terminal) names() [2]string {
	second := t.name(1)
	if t.Machine[0] != t.Machine[1] {
		second = strings.ToLower(second)
	}
	return [2]string{t.name(0), second}
}

// does puts a verb after a player's name.
func (t *Terminal) does(player int, verb string) string {
	if name := t.name(player); name != "You" {
		return name + " " + verb + "s"
	}
	return "You " + verb
}

// withPosition words a move from a state. In a sum, only the new position says which part a label is about.
func (t *Terminal) withPosition(from rules.State, move rules.Move) string {
	if move.Label != "" && len(from) == 1 && len(t.Text.State(move.To)) > longestBesideLabel {
		// The label is enough. Text.Move always names where a move leads, so give it the empty sum and cut that out.
		return strings.Replace(t.Text.Move(nil, move), ", to Sum()", "", 1)
	}
	return t.Text.Move(move.To, move)
}

// begin gives the rules, and tells a person what may be typed.
func (t *Terminal) begin() {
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

func (t *Terminal) showPosition(ctx context.Context) error {
	picture, err := t.picture(ctx)
	if err != nil {
		return err
	}
	if picture == "" {
		picture = diag.Clip(t.Text.State(t.Now.State), longestPosition)
	}
	t.say("")
	t.Text.Picture(picture)
	if turn := t.Now.State.Turn(); turn != game.Neither {
		t.say("%s is to move.", turn.Name())
	}
	if t.Rules.Traits.Scoring {
		names := t.names()
		t.say("Points: %s %v, %s %v.", names[0], t.Points(0), names[1], t.Points(1))
	}
	return nil
}

// entry is a move's line in the list.
func (t *Terminal) entry(index int) string {
	if t.moveNames != nil {
		return fmt.Sprintf("%3s. %s", t.menu.Keys[index], t.moveNames[index])
	}
	return fmt.Sprintf("%3s. %s", t.menu.Keys[index], t.withPosition(t.Now.State, t.menu.Moves[index]))
}

// list writes the moves, up to a count of them.
func (t *Terminal) list(most int) {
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
func (t *Terminal) explainList() {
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
