package solve

import (
	"context"
	"slices"
	"strings"

	"github.com/grundy-dev/grundy/internal/game"
)

// wholeSums is a game whose positions are the states of another, for the sums
// that Grundy values cannot settle. A position is its parts in order, each
// behind its length.
type wholeSums struct{ game.Game }

func (g wholeSums) Traits() game.Traits {
	traits := g.Game.Traits()
	traits.Judged = true
	return traits
}

// Whole writes a state as one position. It sorts the state.
func Whole(state game.State) game.Position {
	slices.SortFunc(state, slices.Compare)
	p := game.Position{}
	for _, part := range state {
		p = append(append(p, int64(len(part))), part...)
	}
	return p
}

func partsOf(p game.Position) (state game.State) {
	for len(p) > 0 {
		state, p = append(state, p[1:1+p[0]]), p[1+p[0]:]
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
	return &wholeExpander{Expander: inner}, nil
}

type wholeExpander struct {
	game.Expander
	part game.Expansion
}

func (e *wholeExpander) Expand(ctx context.Context, positions []game.Position, out *game.Expansion) error {
	out.Reset()
	parts := partsOf(positions[0])
	for i := range parts {
		if i > 0 && slices.Equal(parts[i], parts[i-1]) {
			continue
		}
		if err := e.Expander.Expand(ctx, parts[i:i+1], &e.part); err != nil {
			return err
		}
		for _, move := range e.part.Moves(0) {
			out.AddMove(game.Move{To: game.State{Whole(slices.Concat(parts[:i], move.To, parts[i+1:]))}, Again: move.Again})
		}
	}
	out.EndNode()
	return nil
}
