package api

import (
	"context"

	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/view/board"
)

// DrawRequest asks for the board of a position.
type DrawRequest struct {
	Position []string `json:"position"`
	At       bool     `json:"at"`
}

// DrawResponse is a position, laid out. Its ways are the moves of the player to move.
type DrawResponse struct {
	Text   string        `json:"text"`
	Board  *board.Board  `json:"board"`
	Sides  [2]board.Side `json:"sides"` // that of the player to move, and the other's
	Doubts []string      `json:"doubts,omitempty"`
}

// Draw gives the board of a position. It solves nothing.
func (g *Game) Draw(ctx context.Context, request DrawRequest) (*DrawResponse, error) {
	started, doubts, err := g.StartMatch(ctx, MatchRequest{Position: request.Position, At: request.At})
	if err != nil {
		return nil, err
	}
	menu, err := started.Menu(ctx)
	if err != nil {
		return nil, err
	}
	moves := menu.Moves
	if len(moves) > MostOptions {
		moves = nil
	}
	artist, err := board.New(ctx, started, moves, board.Options{Names: [2]string{"To move", "Opponent"}})
	if err != nil {
		return nil, err
	}
	drawn, err := artist.Draw(ctx, 0, moves)
	if err != nil {
		return nil, err
	}
	if drawn == nil {
		return nil, diag.Inputf("this position is too large to draw").Fixf("take a smaller one")
	}
	for i, way := range drawn.Ways {
		drawn.Ways[i].Typed = menu.ExactVariant(way.Move, way.Part, way.Mirrored)
	}
	return &DrawResponse{started.Rules.Text(started.Now.State), drawn, artist.Sides(), doubts}, nil
}
