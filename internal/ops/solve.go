package ops

import (
	"context"

	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/rules"
	"github.com/grundy-dev/grundy/internal/shape"
)

// Answer is a solved position.
type Answer struct {
	Position
	game.Value
	Method    string // how the value is known
	Positions int64
	// Choices holds every distinct move, from best to worst. The first Best of
	// them keep the win, the draw or the score, or hold out longest.
	Choices []Choice
	Best    int
}

// Choice is a move that has been weighed.
type Choice struct {
	rules.Move
	Next  game.Value // of the position that it leads to
	Worth game.Value // for the player who makes it
}

// The methods by which a search finds a value.
const (
	bySearch     = "search"
	byRetrograde = "retrograde analysis"
	bySums       = "search with Sprague-Grundy sums"
)

func (s *Session) method(value game.Value) string {
	switch {
	case value.Grundy != game.None && value.Remoteness == game.None:
		return bySums
	case value.Grundy == game.None && s.solver.Load().Cyclic():
		return byRetrograde
	}
	return bySearch
}

// Solve finds the value of a position and of each of its moves.
func (s *Session) Solve(ctx context.Context, p Position) (*Answer, error) {
	values, err := s.Values(ctx, []rules.State{p.State})
	if err != nil {
		return nil, err
	}
	answer := &Answer{Position: p, Value: values[0], Method: s.method(values[0]), Positions: s.Positions()}
	return answer, s.weigh(ctx, answer)
}

// weigh fills in an answer's choices.
func (s *Session) weigh(ctx context.Context, a *Answer) error {
	var states []rules.State
	// In a sum that Grundy values settle, a move's value follows from the part that it changes.
	byParts := len(a.State) > 1 && a.Grundy != game.None
	err := s.Rules.EachMove(ctx, a.State, func(move rules.Move) bool {
		a.Choices = append(a.Choices, Choice{Move: move})
		if byParts {
			states = append(states, append(move.To[:len(move.To):len(move.To)], a.State[move.From]))
		} else {
			states = append(states, move.Within(a.State).To)
		}
		return true
	})
	if err != nil {
		return err
	}
	values, err := s.solver.Load().SolveSuccessors(ctx, a.Value, s.encode(states))
	if err != nil {
		return err
	}
	for i, next := range values {
		if byParts {
			next = game.OfGrundy(next.Grundy ^ a.Grundy)
		}
		c := &a.Choices[i]
		c.Next, c.Worth = next, game.Worth(next, c.Points, c.Again)
	}
	a.Best = game.Rank(a.Choices, func(c *Choice) game.Value { return c.Worth })
	return nil
}

// To gives the whole state that a choice of this answer leads to.
func (a *Answer) To(c Choice) rules.State { return c.Within(a.State).To }

// Step is one move of a line of play.
type Step struct {
	Choice
	To     rules.State
	Player int  // 0 is the player to move at the start
	Repeat bool // To has occurred before, so play can go round for ever
}

// Line hands over a line of best play, until it ends or repeats.
func (s *Session) Line(ctx context.Context, a *Answer, visit func(Step) error) error {
	seen, player := map[string]bool{}, 0
	for seen[stateKey(a.State)] = true; len(a.Choices) > 0; {
		best := a.Choices[0]
		step := Step{Choice: best, To: a.To(best), Player: player}
		if a.Outcome == game.Draw {
			key := stateKey(step.To)
			step.Repeat, seen[key] = seen[key], true
		}
		if err := visit(step); err != nil || step.Repeat {
			return err
		} else if !best.Again {
			player = 1 - player
		}
		a = &Answer{Position: Position{State: step.To}, Value: best.Next}
		if err := s.weigh(ctx, a); err != nil {
			return err
		}
	}
	return nil
}

func stateKey(state rules.State) (key string) {
	for _, part := range state {
		key += shape.Key(part.Rep)
	}
	return key
}
