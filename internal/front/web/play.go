package web

import (
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/grundy-dev/grundy/internal/rules"
	"github.com/grundy-dev/grundy/internal/rules/input"
	"github.com/grundy-dev/grundy/internal/session/match"
	"github.com/grundy-dev/grundy/internal/view/render"
)

// mostOptions is how many of a match's moves an answer lists.
const mostOptions = 3000

// replay is a match, made anew for each request, since the server keeps nothing.
type replay struct {
	call  *call
	match *match.Match
	text  render.Text
	moves []string // as they are typed
	notes []string // for each of them, how a number was read, or ""

	menu   *match.Menu
	ending *match.Ending
}

// play replays the moves so far, and perhaps adds the machine's.
func (c *call) play() (*render.Object, error) {
	start, err := c.Session.Position(c.ctx, input.Fields(c.request.Position), c.At)
	if err != nil {
		return nil, err
	}
	r := &replay{call: c, match: match.New(c.Session, start, rand.Uint64()), text: render.Text{State: c.Session.Rules.Text}}
	for _, typed := range c.Moves {
		if err := r.playTyped(typed); err != nil {
			return nil, err
		}
	}
	if err := r.look(); err != nil {
		return nil, err
	}
	if c.Reply && r.ending == nil {
		if err := r.playMachine(); err != nil {
			return nil, err
		}
	}
	return r.answer()
}

func (r *replay) record(move rules.Move, typed, note string) {
	r.match.Play(move)
	r.moves, r.notes = append(r.moves, typed), append(r.notes, note)
}

func (r *replay) playTyped(typed string) error {
	menu, err := r.match.Menu(r.call.ctx)
	if err != nil {
		return err
	}
	move, err := r.match.Read(r.call.ctx, typed, menu)
	if err == nil {
		r.record(move, typed, menu.Note(typed))
	}
	return err
}

// look finds the present moves, and whether play has ended.
func (r *replay) look() (err error) {
	r.menu, err = r.match.Menu(r.call.ctx)
	if err == nil {
		r.ending, err = r.match.Ended(r.call.ctx)
	}
	return err
}

func (r *replay) playMachine() error {
	move, err := r.match.Choose(r.call.ctx, r.call.Lapse)
	if err != nil {
		return err
	}
	r.record(move, r.typedAs(move), "")
	return r.look()
}

// typedAs gives a move as Match.Read takes it.
func (r *replay) typedAs(move rules.Move) string {
	key := move.To.Key()
	isSame := func(other rules.Move) bool {
		samePoints := fmt.Sprint(other.Points) == fmt.Sprint(move.Points)
		return other.Label == move.Label && other.Again == move.Again && samePoints && other.To.Key() == key
	}
	if index := slices.IndexFunc(r.menu.Moves, isSame); index >= 0 {
		return r.menu.Keys[index]
	}
	// Where moves are too many to list, not every one can be found from the position that it leads to.
	target := "to " + r.text.State(move.To)
	if _, err := r.match.Read(r.call.ctx, target, r.menu); err != nil && move.Label != "" {
		return move.Label
	}
	return target
}

func (r *replay) describe(move rules.Move) string { return r.text.Move(move.To, move) }

func (r *replay) answer() (*render.Object, error) {
	m := r.match
	picture, err := m.Show(r.call.ctx, m.Now)
	if err != nil {
		return nil, err
	}
	o := new(render.Object).
		Add("moves", render.List(r.moves, render.StringJSON)).
		Add("position", render.StateJSON(m.Now.State)).
		Add("text", r.text.State(m.Now.State)).
		Add("picture", picture).
		Add("player", m.Player).
		Add("turns", render.Stream(r.eachTurn)).
		Add("options", render.Stream(r.eachOption)).
		Add("listed", r.menu.Listed)
	if r.menu.Listed {
		o.Add("option_count", len(r.menu.Moves))
	}
	if m.Rules.Traits.Scoring {
		o.Add("points", render.PlayersJSON(m.Points(0), m.Points(1)))
	}
	if r.ending != nil {
		r.addEnding(o)
		return o, nil
	}
	if r.call.Hint {
		hint, err := m.Hint(r.call.ctx)
		if err != nil {
			return nil, err
		}
		o.Add("hint", render.HintText(hint, r.describe))
	}
	return o, nil
}

func (r *replay) eachTurn(add func(render.JSON)) {
	for i, turn := range r.match.Turns {
		o := new(render.Object).Add("player", turn.Player).Add("text", r.describe(turn.Move))
		if r.notes[i] != "" {
			o.Add("note", r.notes[i])
		}
		add(o.Write)
	}
}

func (r *replay) eachOption(add func(render.JSON)) {
	for i, move := range r.menu.Moves[:min(len(r.menu.Moves), mostOptions)] {
		o := new(render.Object).Add("to", render.StateJSON(move.To)).Add("label", move.Label)
		add(o.Add("text", r.describe(move)).Add("key", r.menu.Keys[i]).Add("move", r.menu.Exact(i)).Write)
	}
}

func (r *replay) addEnding(o *render.Object) {
	review := r.match.Review(r.call.ctx)
	o.Add("winner", r.ending.Winner).Add("repeated", r.ending.Repeated)
	o.Add("review", render.List(review.Slips, r.slipJSON))
	if review.Skipped > 0 {
		o.Add("unreviewed", render.Unreviewed(review, len(r.match.Turns)))
	}
	if r.match.Rules.Traits.Scoring {
		o.Add("scores", render.PlayersJSON(r.ending.Scores[0], r.ending.Scores[1]))
	}
}

func (r *replay) slipJSON(slip match.Slip) render.JSON {
	better := "Another"
	if slip.Better != nil {
		better += " (" + r.describe(*slip.Better) + ")"
	}
	return render.StringJSON(fmt.Sprintf("Move %d (%s) %s. %s %s.",
		slip.Number, r.describe(slip.Turn.Move), render.Verdict(slip.Left), better, render.Verdict(slip.Had)))
}
