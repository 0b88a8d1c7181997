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
	Across   int      `json:"across,omitzero"` // the most stones in a line, or 0
	After    Played   `json:"after,omitzero"`
}

// DrawResponse is a position, laid out. Its ways are the moves of the player to move.
type DrawResponse struct {
	Text   string        `json:"text"`
	Board  *board.Board  `json:"board"`
	Sides  [2]board.Side `json:"sides"` // that of the player to move, and the other's
	Doubts []string      `json:"doubts,omitempty"`
}

// moverNames stand for the players where there is no match.
var moverNames = [2]string{"To move", "Opponent"}

// Draw gives the board of a position. It solves nothing.
func (g *Game) Draw(ctx context.Context, request DrawRequest) (*DrawResponse, error) {
	options, err := BoardRequest{Across: request.Across}.options()
	if err != nil {
		return nil, err
	}
	options.Names = moverNames
	start := MatchRequest{Position: request.Position, At: request.At, After: request.After}
	started, doubts, err := g.StartMatch(ctx, start)
	if err != nil {
		return nil, err
	}
	menu, err := started.Menu(ctx)
	if err != nil {
		return nil, err
	}
	artist, err := board.New(ctx, started, menu.Moves, options)
	if err != nil {
		return nil, err
	}
	drawn, err := drawWithWays(ctx, artist, 0, menu)
	if err != nil {
		return nil, err
	}
	if drawn == nil {
		return nil, diag.Inputf("this position is too large to draw").Fixf("take a smaller one")
	}
	return &DrawResponse{started.Rules.Text(started.Now.State), drawn, artist.Sides(), doubts}, nil
}
