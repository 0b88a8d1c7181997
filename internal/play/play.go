// Package play is a match in the terminal: with arrow keys (screen.go), or as a
// plain dialogue of lines (dialogue.go).
package play

import (
	"context"
	"fmt"
	"math/big"
	"slices"
	"strings"
	"time"

	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/ops"
	"github.com/grundy-dev/grundy/internal/render"
	"github.com/grundy-dev/grundy/internal/rules"
)

// Levels gives the machine's chance of a lapse at each.
var Levels = map[string]float64{"perfect": 0, "hard": 0.1, "medium": 0.3, "easy": 0.6, "random": 1}

// Table is a match and who is playing it.
type Table struct {
	*ops.Match
	Machine [2]bool // for each player
	Lapse   float64
	Text    render.Text // its Out gets all that is said

	options []rules.Move
	listed  bool
	over    bool
}

const help = `Type a move's number or name, or "to" and the new position. Or type: hint, undo, swap (change sides), moves, rules, quit.`

// reviewTime bounds the review of a match that needed no solving, as one between two people does.
const reviewTime = 10 * time.Second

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

// does puts a verb after a player's name.
func (t *Table) does(player int, verb string) string {
	if name := t.name(player); name != "You" {
		return name + " " + verb + "s"
	}
	return "You " + verb
}

func (t *Table) describe(move rules.Move) string {
	if move.Label != "" && len(t.Now.State) == 1 && len(t.Text.State(move.To)) > 30 {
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
	t.say("%s: %s", t.does(t.Player, "play"), t.describe(move))
	t.Play(move)
}

// step shows the position, and makes one move if it is the machine's. It reports whether a person must now act.
func (t *Table) step(ctx context.Context) (waiting bool, err error) {
	picture, err := t.Show(ctx, t.Now)
	if err != nil {
		return false, err
	} else if picture == "" {
		picture = diag.Clip(t.Text.State(t.Now.State), 400)
	}
	t.say("")
	if t.Text.Picture(picture); t.Rules.Traits.Scoring {
		t.say("Points: %s %v, %s %v.", t.name(0), t.Points(0), strings.Replace(t.name(1), "The", "the", 1), t.Points(1))
	}
	ending, err := t.Ended(ctx)
	switch {
	case err != nil:
		return false, err
	case ending != nil:
		t.over = true
		return false, t.conclude(ctx, ending)
	case t.Machine[t.Player]:
		move, err := t.Choose(ctx, t.Lapse)
		if err == nil {
			t.play(move)
		}
		return false, err
	}
	t.options, t.listed, err = t.Options(ctx)
	if !t.listed && err == nil {
		t.say("There are too many moves to list. Type the new position, which is now %s.", diag.Clip(t.Text.State(t.Now.State), 400))
	}
	return true, err
}

func (t *Table) conclude(ctx context.Context, ending *ops.Ending) error {
	switch {
	case ending.Repeated:
		t.say("That position has occurred three times: the game is a draw.")
	case ending.Winner == game.None:
		t.say("The game is a draw.")
	case ending.Lead != nil:
		t.say("%s by %v.", t.does(ending.Winner, "win"), new(big.Int).Abs(ending.Lead))
	default:
		t.say("%s.", t.does(ending.Winner, "win"))
	}
	brief, cancel := context.WithTimeout(ctx, reviewTime)
	defer cancel()
	slips, err := t.Review(brief)
	for _, slip := range slips {
		t.say("The game turned at move %d, from %s. %s (%s), which %s. Another move (%s) %s.", slip.Number, diag.Clip(t.Text.State(slip.Turn.Before.State), 80),
			t.name(slip.Turn.Player)+" played", t.describe(slip.Turn.Move), worth(slip.Left), t.describe(slip.Better), worth(slip.Had))
	}
	if err != nil && ctx.Err() == nil {
		t.say("The game is too large to review.")
	} else if slips == nil && len(t.Turns) > 0 {
		t.say("The game never turned: no move gave anything away.")
	}
	return ctx.Err()
}

func worth(v game.Value) string {
	if v.Score != nil {
		return fmt.Sprintf("is worth %+d from there", v.Score)
	}
	v.Remoteness = game.None
	return render.Verdict(v)
}

// list writes the numbered moves, up to a count of them.
func (t *Table) list(most int) {
	for i, move := range t.options[:min(len(t.options), most)] {
		t.say("%4d. %s", i+1, t.describe(move))
	}
	if len(t.options) > most {
		t.say("      and %s more; type moves to see all", diag.Grouped(int64(len(t.options)-most)))
	}
}

// act does what a person has typed, and reports whether the position or the turn has changed.
func (t *Table) act(ctx context.Context, line string) (changed bool, err error) {
	line = strings.TrimSpace(line)
	command := strings.ToLower(line)
	if slices.ContainsFunc(t.options, func(move rules.Move) bool { return line != "" && move.Label == line }) {
		command = "a move"
	}
	switch command {
	case "", "help", "?":
		t.say("%s", help)
	case "rules":
		t.begin()
	case "moves":
		t.list(len(t.options))
	case "quit", "q", "exit":
		t.over = true
	case "swap":
		t.Machine[0], t.Machine[1] = t.Machine[1], t.Machine[0]
		return true, nil
	case "undo", "u":
		if !slices.ContainsFunc(t.Turns, func(turn ops.Turn) bool { return !t.Machine[turn.Player] }) {
			t.say("There is no move of yours to take back.")
			return false, nil
		}
		for t.Undo(); t.Machine[t.Player]; {
			t.Undo()
		}
		return true, nil
	case "hint", "h":
		return false, t.hint(ctx)
	default:
		move, err := t.Read(ctx, line, t.options, t.listed)
		if err == nil {
			t.play(move)
			return true, nil
		}
		fault := diag.From(err)
		t.Text.Paragraphs(slices.Concat([]string{strings.ToUpper(fault.Message[:1]) + fault.Message[1:] + "."}, fault.Notes, []string{fault.Fix}))
	}
	return false, ctx.Err()
}

func (t *Table) hint(ctx context.Context) error {
	a, err := t.Solve(ctx, t.Now, ops.Query{Best: 1})
	if err != nil {
		return err
	}
	move, err := t.Choose(ctx, 0)
	if err == nil {
		t.say("With best play, the player to move %s. Try: %s", render.Verdict(a.Value), t.describe(move))
	}
	return err
}
