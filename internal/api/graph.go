package api

import (
	"context"

	"github.com/grundy-dev/grundy/internal/session"
)

// GraphRequest asks for the positions within some moves of one.
type GraphRequest struct {
	Position []string `json:"position"`
	At       bool     `json:"at"`
	After    Played   `json:"after,omitzero"`
	Depth    int      `json:"depth"` // 0 goes as deep as stays readable
}

// GraphResponse is a game's graph. Its first node is the request's position.
type GraphResponse struct {
	Nodes  Stream[Node] `json:"nodes"`
	Doubts []string     `json:"doubts,omitempty"`

	Graph []*session.Node `json:"-"`
}

// Node is a position of a graph.
type Node struct {
	Position State `json:"position"`
	Value
	Cut   bool   `json:"cut"` // it has moves that are left out
	Moves []Edge `json:"moves"`
}

// Edge is a move to the node at an index.
type Edge struct {
	Node  int    `json:"node"`
	Label string `json:"label"`
	Best  bool   `json:"best"`
}

func (r GraphResponse) detachStreams() (any, []detachedStream) {
	streams := detach(nil, "nodes", &r.Nodes)
	return r, streams
}

// Graph lists the positions that play can reach, with their values and moves.
func (g *Game) Graph(ctx context.Context, request GraphRequest) (*GraphResponse, error) {
	position, doubts, err := g.positionAfter(ctx, request.Position, request.At, request.After)
	if err != nil {
		return nil, err
	}
	nodes, err := g.session.Graph(ctx, position, request.Depth)
	if err != nil {
		return nil, err
	}
	return &GraphResponse{Nodes: streamOf(nodes, nodeOf), Doubts: doubts, Graph: nodes}, nil
}

func nodeOf(node *session.Node) Node {
	edges := listOf(node.Edges, func(edge session.Edge) Edge { return Edge{edge.To, edge.Label, edge.Best} })
	return Node{State(node.State), valueOf(node.Value), node.Cut, edges}
}
