package api

import (
	"context"

	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/rules"
	"github.com/grundy-dev/grundy/internal/session"
	"github.com/grundy-dev/grundy/internal/view/render"
)

// GraphViewRequest asks for as much of a game's graph as stays readable, ready to be shown.
type GraphViewRequest struct {
	Position  []string `json:"position"`
	At        bool     `json:"at"`
	MostMoves int      `json:"most_moves"` // a position that has more is refused
}

// GraphViewResponse is a game's graph, laid out. Its first node is the request's position.
type GraphViewResponse struct {
	Nodes  []ViewNode `json:"nodes"`
	Rows   [][]int    `json:"rows"`           // the indices of the nodes in each row, from the top and the left
	Coded  bool       `json:"coded,omitzero"` // the positions hold the board in a code, such as a bit mask
	Doubts []string   `json:"doubts,omitempty"`
}

// ViewNode is a position of a graph, in words too.
type ViewNode struct {
	Node
	Description
	Turn string `json:"turn,omitzero"` // the player to move, in a partizan game
}

// GraphView lists the positions near one, and puts them in rows.
func (g *Game) GraphView(ctx context.Context, request GraphViewRequest) (*GraphViewResponse, error) {
	position, doubts, err := g.position(ctx, request.Position, request.At)
	if err != nil {
		return nil, err
	}
	// Rules that fail here would pass for having too many moves.
	if _, err := g.session.Rules.CountMoves(ctx, position.State, 1); err != nil {
		return nil, err
	}
	if !g.hasFewMoves(ctx, position, SolveRequest{Position: request.Position, MostMoves: request.MostMoves}) {
		return nil, diag.Inputf("this position has too many moves to draw").Fixf("take a smaller one")
	}
	const readableDepth = 0
	nodes, err := g.session.Graph(ctx, position, readableDepth)
	if err != nil {
		return nil, err
	}
	viewNode := func(node *session.Node) ViewNode {
		words := describe(g.session, node.State, render.Verdict(node.Value))
		return ViewNode{nodeOf(node), words, node.State.Turn().String()}
	}
	states := listOf(nodes, func(node *session.Node) rules.State { return node.State })
	return &GraphViewResponse{
		Nodes:  listOf(nodes, viewNode),
		Rows:   render.GraphRows(nodes),
		Coded:  g.artistOfCode(ctx, position, states) != nil,
		Doubts: doubts,
	}, nil
}
