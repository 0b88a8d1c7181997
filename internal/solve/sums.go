package solve

import (
	"context"
	"slices"
	"strings"

	"github.com/grundy-dev/grundy/internal/game"
)

// solveAsWholes solves each state as one position, with a solver of its own.
func (s *Solver) solveAsWholes(ctx context.Context, states []game.State) ([]game.Value, error) {
	whole := s.ensureWhole()
	whole.Checkpoint = s.Checkpoint
	wholes := make([]game.State, len(states))
	for i, state := range states {
		wholes[i] = game.State{Whole(slices.Clone(state))}
	}
	return whole.solveByParts(ctx, wholes)
}

// ensureWhole gives the solver that takes each sum as one position, which it makes the first time.
// Only the goroutine that called Solve gets here. The pointer is atomic so that Progress can read it from another.
func (s *Solver) ensureWhole() *Solver {
	if s.whole.Load() == nil {
		s.whole.Store(newSolver(wholeSums{s.game}, s.limits, s.budget))
	}
	return s.whole.Load()
}

// wholeSums is a game whose positions are the states of another, for the sums
// that Grundy values cannot settle. A position is its parts in order, each
// behind its length.
type wholeSums struct{ game.Game }

func (g wholeSums) Traits() game.Traits {
	traits := g.Game.Traits()
	traits.Judged = true // so that no Grundy value is given
	return traits
}

// Whole writes a state as one position. It sorts the state.
func Whole(state game.State) game.Position {
	slices.SortFunc(state, slices.Compare)
	p := game.Position{}
	for _, part := range state {
		p = append(p, int64(len(part)))
		p = append(p, part...)
	}
	return p
}

// partsOf undoes Whole.
func partsOf(whole game.Position) (state game.State) {
	for rest := []int64(whole); len(rest) > 0; {
		var part game.Position
		part, rest = game.CutPart(rest, game.Varied)
		state = append(state, part)
	}
	return state
}

func (g wholeSums) Describe(p game.Position) string {
	var names []string
	for _, part := range partsOf(p) {
		names = append(names, g.Game.Describe(part))
	}
	return strings.Join(names, " + ")
}

func (g wholeSums) NewExpander(ctx context.Context) (game.Expander, error) {
	inner, err := g.Game.NewExpander(ctx)
	if err != nil {
		return nil, err
	}
	return &wholeExpander{Expander: inner, isJudged: g.Game.Traits().Judged}, nil
}

// wholeExpander gives the moves of a sum: each move of each part, with the other parts left as they are.
type wholeExpander struct {
	game.Expander
	part game.Expansion
	// isJudged says that a verdict on one part ends the sum. In other games, a part that has one only lacks moves.
	isJudged bool
}

// Expand takes only the first position, as game.Expander allows.
func (e *wholeExpander) Expand(ctx context.Context, positions []game.Position, out *game.Expansion) error {
	out.Reset()
	parts := partsOf(positions[0])
	for i := range parts {
		if i > 0 && slices.Equal(parts[i], parts[i-1]) { // a part like the last gives the same sums
			continue
		}
		if err := e.Expander.Expand(ctx, parts[i:i+1], &e.part); err != nil {
			return err
		}
		if final := e.part.Nodes[0].Final; final != game.NotFinal && e.isJudged {
			out.Reset()
			out.AddFinal(final, 0)
			return nil
		}
		for _, move := range e.part.Moves(0) {
			next := Whole(slices.Concat(parts[:i], move.To, parts[i+1:]))
			out.AddMove(game.Move{To: game.State{next}, Again: move.Again})
		}
	}
	out.EndNode()
	return nil
}
