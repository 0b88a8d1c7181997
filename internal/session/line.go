package session

import (
	"context"

	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/rules"
)

// Step is one move of a line of play.
type Step struct {
	Choice
	To     rules.State
	Player int  // 0 is the player to move at the start
	Repeat bool // To has occurred before, so play can go round for ever
}

// Line hands over a line of best play, until it ends or repeats.
func (s *Session) Line(ctx context.Context, a *Answer, visit func(Step) error) (err error) {
	seen := map[string]bool{a.State.RepKey(): true}
	player := 0
	var played int64
	for len(a.Choices) > 0 {
		best := a.Choices[0]
		step := Step{Choice: best, To: a.To(best), Player: player}
		// Any other line comes nearer to its end with each move, so its positions need not be remembered.
		mayGoRound := a.Outcome == game.Draw || a.WasDraw
		if mayGoRound || a.MayStall {
			key := step.To.RepKey()
			step.Repeat = seen[key]
			seen[key] = true
		}
		if step.Repeat && !mayGoRound { // the line has stalled, so a full solve must find the way
			a, err = s.Solve(ctx, a.Position, Query{Best: 1})
			if err != nil {
				return err
			}
			continue
		}
		if err := visit(step); err != nil || step.Repeat {
			return err
		}
		if !best.Again {
			player = 1 - player
		}
		a, err = s.after(ctx, a, best)
		if err != nil {
			return err
		}
		played++
		if played >= s.options.Limits.MaxDepth && len(a.Choices) > 0 {
			return diag.Limitf("the line of play is longer than %s", diag.Count(played, "move")).
				Fixf("allow more with %v", diag.Option("max-depth"))
		}
	}
	return nil
}

// after answers for the position that a choice leads to.
func (s *Session) after(ctx context.Context, a *Answer, choice Choice) (*Answer, error) {
	position := Position{State: a.To(choice)}
	query := Query{Best: 1, Quick: a.MayStall}
	if !a.KnowsSuccessors {
		return s.Solve(ctx, position, query)
	}
	next := &Answer{Position: position, Finding: a.Finding}
	next.Value = choice.Next
	return next, next.by.Weigh(ctx, next, query)
}
