package session

import (
	"context"
	"math/big"

	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/maths/numbers"
	"github.com/grundy-dev/grundy/internal/rules"
)

// Query says how many moves an answer must have. A full search gives them all anyway.
type Query struct {
	Best  int  // of the best ones
	All   bool // every one
	Quick bool // just one, and the outcome or the score, by a pruned search

	// NoMove says that none is wanted, so a proof need not solve for one.
	NoMove bool

	noSearch bool // stop at the answerers that search
}

// Answer is a solved position.
type Answer struct {
	Position
	Finding
	// Choices holds the distinct moves, from best to worst. The first Best of
	// them keep the win, the draw or the score, or hold out longest.
	Choices []Choice
	Best    int
	// Partial says that Choices holds only some of the moves.
	Partial bool
	// BestCount is how many best moves there are, or game.None if that is not known.
	BestCount int64
	// TooLargeForSmith says that the position has a Smith value, which AddSmithValues did not take the time to find.
	TooLargeForSmith bool
}

// Over reports whether play has ended.
func (a *Answer) Over() bool { return len(a.Choices) == 0 && !a.Partial }

// To gives the whole state that a choice of this answer leads to.
func (a *Answer) To(c Choice) rules.State { return c.Within(a.State).To }

// Choice is a move that has been weighed.
type Choice struct {
	rules.Move
	Next  game.Value // of the position that it leads to
	Worth game.Value // for the player who makes it
}

// Solve finds the value of a position and of its moves.
func (s *Session) Solve(ctx context.Context, p Position, query Query) (*Answer, error) {
	if err := s.enterSetup(ctx, p.State); err != nil {
		return nil, err
	}
	var answer *Answer
	err := s.answering(ctx, func() error {
		findings, err := s.find(ctx, []rules.State{p.State}, query)
		if err != nil {
			return err
		}
		answer = &Answer{Position: p, Finding: findings[0]}
		if err := answer.by.Weigh(ctx, answer, query); err != nil {
			return err
		}
		return s.awardDraws(ctx, answer)
	})
	return answer, err
}

// Values solves some states, and says how each value is known.
func (s *Session) Values(ctx context.Context, states []rules.State) ([]Finding, error) {
	var all []Finding
	for len(states) > 0 {
		if err := s.enterSetup(ctx, states[0]); err != nil {
			return nil, err
		}
		count := sameSetup(states)
		var findings []Finding
		err := s.answering(ctx, func() (err error) {
			findings, err = s.find(ctx, states[:count], Query{})
			for i := 0; i < len(findings) && err == nil; i++ {
				err = s.awardDraw(ctx, states[i], &findings[i])
			}
			return err
		})
		if err != nil {
			return nil, err
		}
		all = append(all, findings...)
		states = states[count:]
	}
	return all, nil
}

// outcomeAlone is the value of a position of which only the outcome is known.
func outcomeAlone(outcome game.Outcome) game.Value {
	return game.Value{Outcome: outcome, Grundy: game.None, Remoteness: game.None}
}

// partValue gives the value of one position, and whether that is known.
type partValue func(rules.Part) (value game.Value, known bool, err error)

// valueByParts gives that of a state from those of its parts. A sum takes Grundy values, which misère play has not.
func (s *Session) valueByParts(state rules.State, valueOf partValue) (_ game.Value, known bool, err error) {
	if len(state) == 1 {
		return valueOf(state[0])
	}
	if s.Rules.Traits.Misere {
		return game.Value{}, false, nil
	}
	heaps := make([]*big.Int, len(state))
	for i, part := range state {
		value, known, err := valueOf(part)
		if err != nil || !known || value.Grundy == game.None {
			return game.Value{}, false, err
		}
		heaps[i] = value.Number(game.GrundyMeasure)
	}
	return game.OfBigGrundy(numbers.NimSum(heaps...)), true, nil
}
