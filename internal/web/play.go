package web

import (
	"cmp"
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/grundy-dev/grundy/internal/input"
	"github.com/grundy-dev/grundy/internal/ops"
	"github.com/grundy-dev/grundy/internal/render"
	"github.com/grundy-dev/grundy/internal/rules"
)

// play replays the moves so far, since the server keeps nothing, and perhaps adds the machine's.
func (c *call) play() (*render.Object, error) {
	start, err := c.Session.Position(c.ctx, input.Fields(c.request.Position), c.At)
	if err != nil {
		return nil, err
	}
	m, text := c.NewMatch(start, rand.Uint64()), render.Text{State: c.Session.Rules.Text}
	var options []rules.Move
	var ending *ops.Ending
	// name gives a move as Match.Read takes it.
	name := func(move rules.Move) string {
		if at := slices.IndexFunc(options, func(o rules.Move) bool {
			return o.To.Key() == move.To.Key() && o.Again == move.Again && fmt.Sprint(o.Points) == fmt.Sprint(move.Points)
		}); at >= 0 {
			return fmt.Sprint(at + 1)
		}
		return "to " + text.State(move.To)
	}
	for i, listed := 0, false; ; i++ {
		if options, listed, err = m.Options(c.ctx); err == nil && i >= len(c.Moves) {
			ending, err = m.Ended(c.ctx)
		}
		if err != nil {
			return nil, err
		} else if i == len(c.Moves) && (ending != nil || !c.Reply) {
			break
		}
		var move rules.Move
		if i < len(c.Moves) {
			move, err = m.Read(c.ctx, c.Moves[i], options, listed)
		} else if move, err = m.Choose(c.ctx, c.Lapse); err == nil {
			c.Moves, c.Reply = append(c.Moves, name(move)), false
		}
		if err != nil {
			return nil, err
		}
		m.Play(move)
	}
	picture, err := m.Show(c.ctx, m.Now)
	o := new(render.Object).Add("moves", render.List(c.Moves, render.StringJSON)).Add("position", render.StateJSON(m.Now.State)).Add("text", text.State(m.Now.State)).Add("picture", picture).Add("player", m.Player)
	o.Add("turns", render.List(m.Turns, func(t ops.Turn) render.JSON {
		return new(render.Object).Add("player", t.Player).Add("text", text.Move(t.To, t.Move)).Write
	}))
	o.Add("options", render.List(options[:min(len(options), 10*mostMoves)], func(move rules.Move) render.JSON {
		return new(render.Object).Add("to", render.StateJSON(move.To)).Add("label", move.Label).Add("text", text.Move(move.To, move)).Write
	}))
	if ending != nil {
		brief, cancel := context.WithTimeout(c.ctx, 3*time.Second)
		defer cancel()
		slips, _ := m.Review(brief) // as much of it as there is time for
		o.Add("winner", ending.Winner).Add("review", render.List(slips, func(s ops.Slip) render.JSON {
			return render.StringJSON(fmt.Sprintf("Move %d (%s) %s. Another (%s) %s.", s.Number, text.Move(s.Turn.To, s.Turn.Move), render.Verdict(s.Left), text.Move(s.Better.To, s.Better), render.Verdict(s.Had)))
		}))
	} else if c.Hint && err == nil {
		a, failed := m.Solve(c.ctx, m.Now, ops.Query{Best: 1})
		move, also := m.Choose(c.ctx, 0)
		if err = cmp.Or(failed, also); err == nil {
			o.Add("hint", fmt.Sprintf("With best play, the player to move %s. Try: %s", render.Verdict(a.Value), text.Move(move.To, move)))
		}
	}
	return o, err
}
