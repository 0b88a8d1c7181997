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
	Depth int // the fewest moves from the first node
	Edges []Edge
	Cut   bool // it has moves that are left out
}

// Edge is a move to the node at an index.
type Edge struct {
	To    int
	Label string
	Best  bool // it wins or, in a scoring game, keeps the score
}

// The most nodes and edges of a graph whose depth is not given, and the most nodes of any.
const (
	usualNodes = 60
	usualEdges = 240
	mostNodes  = 20_000
)

// Graph lists the positions within so many moves of one. With a depth of 0 it goes as deep as stays readable.
func (s *Session) Graph(ctx context.Context, p Position, depth int) ([]*Node, error) {
	g := &graph{depth: depth, indices: map[string]int{}}
	g.addNode(p.State, 0)
	for first := 0; first < len(g.nodes); {
		layer := g.nodes[first:]
		first = len(g.nodes)
		for _, node := range layer {
			a, err := s.Solve(ctx, Position{State: node.State}, Query{All: true})
			if err != nil {
				return nil, err
			}
			g.addEdges(node, a)
		}
		goesOn := first < len(g.nodes)
		crowded := len(g.nodes) > usualNodes || g.edges > usualEdges
		if depth == 0 && crowded && goesOn { // start again, and stop at the last layer that fitted
			return s.Graph(ctx, p, max(layer[0].Depth, 1))
		}
	}
	return g.nodes, nil
}

// graph is one that is being listed, breadth first.
type graph struct {
	depth   int // of the deepest nodes; 0 for no bound
	nodes   []*Node
	indices map[string]int // by rules.State.RepKey
	edges   int
}

func (g *graph) addNode(state rules.State, depth int) (index int) {
	index = len(g.nodes)
	g.indices[state.RepKey()] = index
	g.nodes = append(g.nodes, &Node{State: state, Depth: depth})
	return index
}

// addEdges gives a node its value and its moves, from its answer.
func (g *graph) addEdges(node *Node, a *Answer) {
	node.Value = a.Value
	node.Cut = a.Partial
	isDeepest := g.depth > 0 && node.Depth >= g.depth
	for _, choice := range a.Choices {
		next := a.To(choice)
		to, known := g.indices[next.RepKey()]
		if !known && (isDeepest || len(g.nodes) >= mostNodes) {
			node.Cut = true
			continue
		}
		if !known {
			to = g.addNode(next, node.Depth+1)
		}
		best := choice.Worth.Outcome == game.Win
		if a.Score != nil {
			best = choice.Worth.Score.Cmp(a.Score) == 0
		}
		node.Edges = append(node.Edges, Edge{To: to, Label: choice.Label, Best: best})
		g.edges++
	}
}
