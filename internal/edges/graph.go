// Package edges makes a game of an edge list: a token stands on a node, and a
// move takes it along an edge.
package edges

import (
	"context"
	"slices"
	"strings"

	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/grundymod"
	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/shape"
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

// Graph is an edge list, read. It is safe for concurrent use.
type Graph struct {
	names    []string
	numbers  map[string]int32
	numeric  bool // every name is an int
	from, to []int32
	labels   map[[2]int32]string
	bytes    int64

	starts     []int64 // the moves from node n are successors[starts[n]:starts[n+1]]
	successors []int64
}

func (g *Graph) number(name string) int32 {
	n, known := g.numbers[name]
	if !known {
		n, name = int32(len(g.names)), strings.Clone(name)
		g.numbers[name], g.names, g.bytes = n, append(g.names, name), g.bytes+int64(len(name))+96
	}
	return n
}

func (g *Graph) add(fields []string) {
	from := g.number(fields[0])
	if len(fields) == 1 || fields[1] == "" {
		return
	}
	to := g.number(fields[1])
	if g.from, g.to, g.bytes = append(g.from, from), append(g.to, to), g.bytes+24; len(fields) == 3 {
		if g.labels == nil {
			g.labels = map[[2]int32]string{}
		}
		g.labels[[2]int32{from, to}], g.bytes = strings.Clone(fields[2]), g.bytes+int64(len(fields[2]))+64
	}
}

func (g *Graph) finish() {
	g.numeric = !slices.ContainsFunc(g.names, func(name string) bool { _, ok := asInt(name); return !ok })
	g.starts, g.successors = make([]int64, len(g.names)+1), make([]int64, len(g.from))
	for _, from := range g.from {
		g.starts[from]++
	}
	for n := range g.names {
		g.starts[n+1] += g.starts[n]
	}
	for i, from := range slices.Backward(g.from) {
		g.starts[from]--
		g.successors[g.starts[from]] = int64(g.to[i])
	}
}

// startsWithCounts reports whether the first edge could be the counts that a judge's input starts with.
func (g *Graph) startsWithCounts() bool {
	nodes, _ := asInt(g.names[g.from[0]])
	edges, _ := asInt(g.names[g.to[0]])
	beyond := func(n int32) bool { node, _ := asInt(g.names[n]); return node > nodes || node < 0 }
	return g.numeric && edges > 0 && edges == int64(len(g.from)-1) && !slices.ContainsFunc(g.from[1:], beyond) && !slices.ContainsFunc(g.to[1:], beyond)
}

func (g *Graph) value(node int64) eval.Value {
	if n, _ := asInt(g.names[node]); g.numeric {
		return eval.Int(n)
	}
	return eval.Str(g.names[node])
}

func nameOf(v eval.Value) string {
	if v.Kind() == eval.KindStr {
		return v.Str()
	}
	return shape.Text(v)
}

func (g *Graph) complaint(name string) string {
	text := "the graph has no node " + eval.Quote(name)
	if near := diag.Nearest(name, g.names[:min(len(g.names), 100_000)]); near != "" && !g.numeric {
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
		eval.Define("node", "node", func(_ *eval.Thread, a []eval.Value) eval.Value { return g.value(g.find(a[0])) }),
		eval.Define("complaint", "node", func(_ *eval.Thread, a []eval.Value) eval.Value { return eval.Str(g.complaint(nameOf(a[0]))) }),
		eval.Define("has", "node", func(_ *eval.Thread, a []eval.Value) eval.Value {
			_, known := g.numbers[nameOf(a[0])]
			return eval.Bool(known)
		}),
		eval.Define("moves", "node", func(_ *eval.Thread, a []eval.Value) eval.Value {
			var moves []eval.Value
			from := g.find(a[0])
			for _, to := range g.successors[g.starts[from]:g.starts[from+1]] {
				label := eval.Str(g.labels[[2]int32{int32(from), int32(to)}])
				moves = append(moves, grundymod.MoveClass.Make(grundymod.Move{To: g.value(to), Label: label, Points: eval.Int(0), Again: eval.False}))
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
	node := positions[0][0]
	out.Words = g.successors[g.starts[node]:g.starts[node+1]]
	out.Nodes = append(out.Nodes[:0], game.Node{End: int64(len(out.Words)), Width: 1})
	return nil
}
