package edges

import (
	"context"
	"slices"

	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/rules/grundymod"
	"github.com/grundy-dev/grundy/internal/rules/shape"
)

// Rules is the rule file that a Graph stands behind.
const Rules = `"""Move the token along an edge. Whoever cannot move loses."""
import graph

def canonical(node):
    return graph.node(node)

def start(node: str):
    assert graph.has(node), graph.complaint(node)
    return graph.node(node)

def moves(node):
    return graph.moves(node)
`

// Graph is a graph file, read. It is safe for concurrent use.
type Graph struct {
	names   []string
	numbers map[string]int32 // by name, and by any other spelling of the name in the file
	numeric bool             // every name is an int
	labels  map[edge]string
	summary string

	starts     []int64 // the moves from node n are successors[starts[n]:starts[n+1]]
	successors []int64
}

// edge is a move, between nodes given by their numbers.
type edge struct{ from, to int32 }

// Summary says what was read: the form of the file, its size, and its first edge.
func (g *Graph) Summary() string { return g.summary }

func (g *Graph) movesFrom(node int64) []int64 {
	return g.successors[g.starts[node]:g.starts[node+1]]
}

func (g *Graph) value(node int64) eval.Value {
	if !g.numeric {
		return eval.Str(g.names[node])
	}
	n, _ := asInt(g.names[node])
	return eval.Int(n)
}

func nameOf(v eval.Value) string {
	if v.Kind() == eval.KindStr {
		return v.Str()
	}
	return shape.Text(v)
}

func (g *Graph) complaint(name string) string {
	text := "the graph has no node " + eval.Quote(name)
	const mostCompared = 100_000
	if near := diag.Nearest(name, g.names[:min(len(g.names), mostCompared)]); near != "" && !g.numeric {
		text += "; did you mean " + eval.Quote(near) + "?"
	}
	return text
}

func (g *Graph) find(v eval.Value) int64 {
	n, known := g.numbers[nameOf(v)]
	if !known {
		panic(eval.Refuse("%s", g.complaint(nameOf(v))))
	}
	return int64(n)
}

// Library is the Python module graph, which Rules imports.
func (g *Graph) Library() *eval.Library {
	nodes := eval.IteratorType("nodes", "", func(*eval.Thread, []eval.Value) eval.Next {
		order, next := make([]int64, len(g.names)), -1
		for n := range order {
			order[n] = int64(n)
		}
		if g.numeric {
			slices.SortFunc(order, func(a, b int64) int { return shape.Compare(g.value(a), g.value(b)) })
		}
		return func() (eval.Value, bool) {
			next++
			return g.value(order[min(next, len(order)-1)]), next < len(order)
		}
	})
	return &eval.Library{Name: "graph", Types: []*eval.Type{nodes}, Functions: []*eval.Builtin{
		eval.Define("node", "node", func(_ *eval.Thread, a []eval.Value) eval.Value {
			return g.value(g.find(a[0]))
		}),
		eval.Define("complaint", "node", func(_ *eval.Thread, a []eval.Value) eval.Value {
			return eval.Str(g.complaint(nameOf(a[0])))
		}),
		eval.Define("has", "node", func(_ *eval.Thread, a []eval.Value) eval.Value {
			_, known := g.numbers[nameOf(a[0])]
			return eval.Bool(known)
		}),
		eval.Define("moves", "node", func(_ *eval.Thread, a []eval.Value) eval.Value {
			var moves []eval.Value
			from := g.find(a[0])
			for _, to := range g.movesFrom(from) {
				label := eval.Str(g.labels[edge{int32(from), int32(to)}])
				move := grundymod.Move{To: g.value(to), Label: label, Points: eval.Int(0), Again: eval.False}
				moves = append(moves, grundymod.MoveClass.Make(move))
			}
			return eval.List(moves...)
		}),
	}}
}

// Encode gives the number of a node that canonical has passed.
func (g *Graph) Encode(args eval.Value) game.Position { return game.Position{g.find(args.Items()[0])} }

// Describe gives a node's name.
func (g *Graph) Describe(p game.Position) string { return g.names[p[0]] }

// NewExpander implements rules.Direct.
func (g *Graph) NewExpander(context.Context) (game.Expander, error) { return g, nil }

// Close implements game.Expander.
func (g *Graph) Close() {}

// Expand implements game.Expander.
func (g *Graph) Expand(_ context.Context, positions []game.Position, out *game.Expansion) error {
	out.Words = g.movesFrom(positions[0][0])
	out.Nodes = append(out.Nodes[:0], game.Node{End: int64(len(out.Words)), Width: 1})
	return nil
}
