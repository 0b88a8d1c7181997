package sudden

import (
	"context"

	"github.com/grundy-dev/grundy/internal/game"
)

// safeGame is played on the quiet parts of another, and has only the moves that leave quiet parts.
type safeGame struct{ game.Game }

func (g safeGame) Traits() game.Traits { return game.Traits{Serial: g.Game.Traits().Serial} }

func (g safeGame) NewExpander(ctx context.Context) (game.Expander, error) {
	sorter, err := newSorter(ctx, g.Game)
	if err != nil {
		return nil, err
	}
	return &safeExpander{sorter: sorter}, nil
}

type safeExpander struct {
	sorter *sorter
	moves  moveList
}

// Expand takes only the first position, as game.Expander allows.
func (e *safeExpander) Expand(ctx context.Context, positions []game.Position, out *game.Expansion) error {
	if err := e.sorter.list(ctx, positions[0], &e.moves); err != nil {
		return err
	}
	out.Reset()
	start := 0
	for _, end := range e.moves.ends {
		to := e.moves.parts[start:end]
		start = end
		standing, err := e.sorter.ofSum(ctx, to)
		if err != nil {
			return err
		}
		if standing == quiet {
			out.AddMove(game.Move{To: to})
		}
	}
	out.EndNode()
	return nil
}

func (e *safeExpander) Close() { e.sorter.Close() }
