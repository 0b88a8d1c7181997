package session

import (
	"context"

	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/rules"
)

// Answer is a solved position.
type Answer struct {
	Position
	game.Value
	Method    string // how the value is known
	Positions int64
	// Choices holds the distinct moves, from best to worst. The first Best of
	// them keep the win, the draw or the score, or hold out longest.
	Choices []Choice
	Best    int
	// Partial says that a theory gave only some of the moves. BestCount is how
	// many best moves there are, or game.None if that is not known.
	Partial   bool
	BestCount int64
	ByTheory  bool
	MayStall  bool
}

// Over reports whether play has ended.
func (a *Answer) Over() bool { return len(a.Choices) == 0 && !a.Partial }

// Query says how many moves an answer must have. A search gives them all anyway.
type Query struct {
	Best  int  // of the best ones
	All   bool // every one
	Quick bool // just one, and the outcome or the score, by a pruned search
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
	byTable      = "a saved table"
	byPruning    = "pruned search"
	byLayers     = "search in layers"
	bySums       = "search with Sprague-Grundy sums"
)

func (s *Session) method(value game.Value) string {
	switch {
	case value.Grundy != game.None && value.Remoteness == game.None:
		return bySums
	case value.Grundy == game.None && s.solver.Load().Cyclic():
		return byRetrograde
	case s.solver.Load().Layered():
		return byLayers
	}
	return bySearch
}

// Values solves some states, and says how each value is known.
func (s *Session) Values(ctx context.Context, states []rules.State) (values []game.Value, methods []string, err error) {
	for len(states) > 0 {
		count := sameSetup(states)
		err := s.handingOver(func() error {
			if err := s.enterSetup(ctx, states[0]); err != nil {
				return err
			}
			moreValues, moreMethods, err := s.valuesInSetup(ctx, states[:count])
			if err == nil {
				values, methods = append(values, moreValues...), append(methods, moreMethods...)
			}
			return err
		})
		if err != nil {
			return nil, nil, err
		}
		states = states[count:]
	}
	return values, methods, nil
}

func (s *Session) valuesInSetup(ctx context.Context, states []rules.State) ([]game.Value, []string, error) {
	values, methods := make([]game.Value, len(states)), make([]string, len(states))
	var searched []rules.State
	for i, state := range states {
		var known bool
		var err error
		values[i], known, err = s.saved.value(state)
		if known || err != nil {
			methods[i] = byTable
			if err != nil {
				return nil, nil, err
			}
		} else if values[i], known, err = s.beyondSearch(ctx, state); err != nil {
			return nil, nil, err
		} else if known {
			methods[i] = s.theory.Name
		} else {
			searched = append(searched, state)
		}
	}
	if searched == nil {
		return values, methods, nil
	}
	solver, err := s.prepare(ctx, searched)
	if err != nil {
		return nil, nil, err
	}
	encoded := s.encode(searched)
	defer s.watchGrowth(ctx, encoded)()
	found, err := solver.Solve(ctx, encoded)
	for i := range states {
		if methods[i] == "" && err == nil {
			values[i], methods[i], found = found[0], s.method(found[0]), found[1:]
		}
	}
	return values, methods, err
}

// Solve finds the value of a position and of its moves.
func (s *Session) Solve(ctx context.Context, p Position, query Query) (answer *Answer, err error) {
	if err := s.enterSetup(ctx, p.State); err != nil {
		return nil, err
	}
	err = s.handingOver(func() error {
		answer, err = s.solveInSetup(ctx, p, query)
		return err
	})
	return answer, err
}

func (s *Session) solveInSetup(ctx context.Context, p Position, query Query) (*Answer, error) {
	if query.Quick {
		if a, err := s.solveQuickly(ctx, p); a != nil || err != nil {
			return a, err
		}
	}
	values, methods, err := s.valuesInSetup(ctx, []rules.State{p.State})
	if err != nil {
		return nil, err
	}
	answer := &Answer{Position: p, Value: values[0], Method: methods[0]}
	answer.ByTheory = s.theory != nil && methods[0] == s.theory.Name
	if answer.ByTheory {
		return answer, s.weighByTheory(ctx, answer, query)
	}
	if answer.Method != byTable {
		answer.Positions = s.Positions()
	}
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
	values, err := s.successors(ctx, a, states)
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
	a.BestCount = int64(a.Best)
	return nil
}

// successors gives the values of the states that an answer's moves lead to, in a form that lets them be ranked.
func (s *Session) successors(ctx context.Context, a *Answer, states []rules.State) (values []game.Value, err error) {
	for _, state := range states {
		value, found, err := s.saved.value(state)
		if err != nil {
			return nil, err
		}
		if !found || a.Grundy == game.None && value.Grundy != game.None && value.Remoteness == game.None {
			break
		}
		if a.Grundy != game.None && a.Remoteness == game.None {
			value.Remoteness = game.None
		}
		values = append(values, value)
	}
	if len(values) == len(states) {
		return values, nil
	}
	solver := s.solver.Load()
	if s.saved != nil {
		solver, err = s.prepare(ctx, append(states[:len(states):len(states)], a.State))
	}
	if err != nil {
		return nil, err
	}
	return solver.SolveSuccessors(ctx, a.Value, s.encode(states))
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
	seen, player, played := map[string]bool{}, 0, int64(0)
	for seen[a.State.RepKey()] = true; len(a.Choices) > 0; {
		best := a.Choices[0]
		step := Step{Choice: best, To: a.To(best), Player: player}
		if a.Outcome == game.Draw || a.Method == byPruning {
			key := step.To.RepKey()
			step.Repeat, seen[key] = seen[key], true
		}
		var err error
		if step.Repeat && a.Outcome != game.Draw { // a pruned search's move may keep a win and bring it no nearer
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
		if next := (Position{State: step.To}); a.ByTheory || a.Method == byPruning {
			a, err = s.Solve(ctx, next, Query{Best: 1, Quick: a.Method == byPruning})
		} else {
			a = &Answer{Position: next, Value: best.Next}
			err = s.weigh(ctx, a)
		}
		played++
		if err != nil {
			return err
		}
		if played >= s.options.Limits.MaxDepth && len(a.Choices) > 0 {
			return diag.Limitf("the line of play is longer than %s", diag.Count(played, "move")).Fixf("allow more with --max-depth")
		}
	}
	return nil
}
