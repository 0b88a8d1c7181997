package api

import (
	"context"

	"github.com/grundy-dev/grundy/internal/session"
	"github.com/grundy-dev/grundy/internal/session/match"
)

// Played is the moves that lead from a request's position to the one that it is about.
type Played struct {
	Record string   `json:"record"` // all of them in one text, such as 4453
	Moves  []string `json:"moves"`  // one by one; they follow those of Record
}

func (p Played) isEmpty() bool { return p.Record == "" && len(p.Moves) == 0 }

// positionAfter is position, for one that some moves lead to.
func (g *Game) positionAfter(
	ctx context.Context, words []string, at bool, after Played,
) (session.Position, []string, error) {
	position, doubts, err := g.position(ctx, words, at)
	if err != nil || after.isEmpty() {
		return position, doubts, err
	}
	played, _, err := g.replayFrom(ctx, position, after)
	if err != nil {
		return position, nil, err
	}
	return played.Now, doubts, nil
}

// replayFrom makes some moves. It gives them again as a PlayRequest takes them.
func (g *Game) replayFrom(ctx context.Context, start session.Position, after Played) (*match.Match, []string, error) {
	const anySeed = 1 // the machine makes no move
	played := match.New(g.session, start, anySeed)
	var record []string
	if after.Record != "" {
		var err error
		record, err = played.SplitRecord(ctx, after.Record)
		if err != nil {
			return nil, nil, err
		}
	}
	exact, err := played.PlayRecord(ctx, append(record, after.Moves...))
	return played, exact, err
}

// MovesRequest asks for a position and its legal moves.
type MovesRequest struct {
	Position []string `json:"position"`
	At       bool     `json:"at"`
	After    Played   `json:"after"`
	List     bool     `json:"list"` // without it, only the position is given
}

// MovesResponse is a position with its moves, in the order of the rules.
type MovesResponse struct {
	Position
	Played []string `json:"played"` // the request's moves, as a PlayRequest takes them
	Moves  []Move   `json:"moves"`
	Listed bool     `json:"listed"` // false if they were not asked for, or are too many
	Doubts []string `json:"doubts,omitempty"`
}

// Moves gives a position's legal moves. It solves nothing.
func (g *Game) Moves(ctx context.Context, request MovesRequest) (*MovesResponse, error) {
	start, doubts, err := g.position(ctx, request.Position, request.At)
	if err != nil {
		return nil, err
	}
	played, exact, err := g.replayFrom(ctx, start, request.After)
	if err != nil {
		return nil, err
	}
	response := &MovesResponse{Position: positionOf(played.Now), Played: exact, Doubts: doubts}
	if !request.List {
		return response, nil
	}
	g.session.Proofs = session.ProofsInPlay
	moves, listed, err := played.Options(ctx)
	response.Listed = listed
	for _, move := range moves {
		response.Moves = append(response.Moves, moveOf(move.To, move))
	}
	return response, err
}
