package session

import (
	"context"
	"errors"

	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/rules"
	"github.com/grundy-dev/grundy/internal/theory/partizan"
)

// byForms says who wins a sum of partizan games, with a player to move, by adding the values of its parts.
// A search would have to go through every combination of those.
type byForms struct {
	*Session
	// unfit is the file that has turned out to have no values, as one with a cycle has not. It may be nil.
	unfit *rules.File
}

// partizanAnswerers lists the ways to answer that know whose turn it is.
func (s *Session) partizanAnswerers() []Answerer {
	return []Answerer{byTable{s}, &byForms{Session: s}, byPruning{s}, bySearch{s}}
}

func (s *byForms) Cost(state rules.State, query Query) float64 {
	if s.rulesAlone || s.unfit == s.Rules || s.Wanted == game.RemotenessMeasure || s.obstacleToValues() != nil {
		return Never
	}
	if len(state) > 1 || s.Rules.MaySplit() && !query.Quick {
		return Always
	}
	return Never
}

func (s *byForms) Values(ctx context.Context, states []rules.State) ([]Finding, error) {
	if _, err := s.prepare(ctx, states); err != nil {
		return nil, err
	}
	findings, err := findEach(ctx, states, s.finding)
	if errors.Is(err, partizan.ErrNoValue) {
		s.unfit = s.Rules
		s.closeFormSearch()
		return make([]Finding, len(states)), nil
	}
	return findings, err
}

func (s *byForms) finding(ctx context.Context, state rules.State) (finding Finding, err error) {
	v, err := s.evaluate(ctx, Position{State: state})
	if err != nil {
		return finding, err
	}
	err = s.forms.Try(ctx, func() {
		wins := s.forms.Class(v.Form).WinsFirst(state.Turn())
		finding = Finding{Value: winOrLoss(wins), Method: v.Method, Positions: v.Positions}
	})
	return finding, err
}

func (s *byForms) Weigh(ctx context.Context, a *Answer, _ Query) error {
	v, err := s.evaluate(ctx, a.Position)
	if err != nil {
		return err
	}
	if err := s.weighByForms(ctx, v); err != nil {
		return err
	}
	for _, move := range v.Moves {
		a.Choices = append(a.Choices, Choice{Move: move.Move, Next: winOrLoss(!move.Wins), Worth: winOrLoss(move.Wins)})
	}
	a.rank()
	return nil
}

func winOrLoss(wins bool) game.Value {
	if wins {
		return outcomeAlone(game.Win)
	}
	return outcomeAlone(game.Loss)
}
