package session

import (
	"context"

	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/rules"
)

// Node is a position of a game's graph.
type Node struct {
	State rules.State
	game.Value
	Depth int
	Edges []Edge
	Cut   bool // it has moves that are left out
}

// Edge is a move to the node at an index.
type Edge struct {
	To    int
	Label string
	Best  bool // it wins or, in a scoring game, keeps the score
}

// The most nodes and edges of a graph whose depth is not given, and of any.
const (
	usualNodes = 60
	usualEdges = 240
	mostNodes  = 20_000
)

// Graph lists the positions within so many moves of one. With a depth of 0 it goes as deep as stays readable.
func (s *Session) Graph(ctx context.Context, p Position, depth int) (nodes []*Node, err error) {
	nodes, indices, edges := []*Node{{State: p.State}}, map[string]int{p.State.RepKey(): 0}, 0
	for first := 0; first < len(nodes); {
		layer := nodes[first:]
		first = len(nodes)
		for _, node := range layer {
			a, err := s.Solve(ctx, Position{State: node.State}, Query{All: true})
			if err != nil {
				return nil, err
			}
			for node.Value, node.Cut = a.Value, a.Partial; len(a.Choices) > 0; a.Choices = a.Choices[1:] {
				c := a.Choices[0]
				to, known := indices[a.To(c).RepKey()]
				if !known && (depth > 0 && node.Depth >= depth || len(nodes) >= mostNodes) {
					node.Cut = true
					continue
				}
				if !known {
					to, indices[a.To(c).RepKey()], nodes = len(nodes), len(nodes), append(nodes, &Node{State: a.To(c), Depth: node.Depth + 1})
				}
				best := a.Score == nil && c.Worth.Outcome == game.Win || a.Score != nil && c.Worth.Score.Cmp(a.Score) == 0
				node.Edges, edges = append(node.Edges, Edge{to, c.Label, best}), edges+1
			}
		}
		if depth == 0 && (len(nodes) > usualNodes || edges > usualEdges) && first < len(nodes) {
			return s.Graph(ctx, p, max(layer[0].Depth, 1))
		}
	}
	return nodes, nil
}
