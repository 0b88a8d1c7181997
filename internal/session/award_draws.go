package session

import (
	"context"

	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/rules"
)

// Where the rules give every draw to one side, the answerers and the saved tables still hold draws.
// Those are turned into wins and losses last of all, after the moves have been ranked.

// awardDraw changes the finding of a state, if that is a draw which the rules give to one side.
func (s *Session) awardDraw(ctx context.Context, state rules.State, finding *Finding) (err error) {
	if !s.Rules.AwardsDraws() {
		return nil
	}
	finding.KnowsSuccessors = false // Weigh must be given the values as they were found
	if finding.Outcome == game.Draw {
		finding.WasDraw = true
		finding.Outcome, err = s.Rules.InsteadOfDraw(ctx, state)
	}
	return err
}

// awardDraws does the same for an answer and its moves. They keep their order, so a win that ends comes first.
func (s *Session) awardDraws(ctx context.Context, a *Answer) error {
	if !s.Rules.AwardsDraws() {
		return nil
	}
	if err := s.awardDraw(ctx, a.State, &a.Finding); err != nil {
		return err
	}
	awarded, err := s.Rules.InsteadOfDraw(ctx, a.State)
	if err != nil {
		return err
	}
	for i := range a.Choices {
		choice := &a.Choices[i]
		if choice.Worth.Outcome != game.Draw {
			continue
		}
		choice.Worth.Outcome = awarded
		choice.Next.Outcome = -awarded
		if choice.Again {
			choice.Next.Outcome = awarded
		}
		if awarded == game.Win && i == a.Best { // it is one more winning move
			a.Best++
			a.BestCount++
		}
	}
	return nil
}
