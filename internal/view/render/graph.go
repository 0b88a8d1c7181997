package render

import (
	"fmt"
	"io"
	"strings"

	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/rules"
	"github.com/grundy-dev/grundy/internal/session"
)

const graphLegend = "Dark: the player to move loses. Thick arrows: winning or best-scoring moves. " +
	"Dashed border: some moves are left out."

// The colours of nodes.
const (
	navy     = "#1c2333"
	amber    = "#f5c45e"
	paleBlue = "#d6eaf8"
	white    = "#ffffff"
)

// nodeLook is a node's two lines of text, and its colours.
type nodeLook struct {
	position, value string
	fill, ink       string
}

func lookOf(node *session.Node, name func(rules.State) string) nodeLook {
	const longestName = 32
	look := nodeLook{position: diag.Printable(diag.Clip(name(node.State), longestName)), value: node.Outcome.String()}
	if node.Score != nil {
		look.value = fmt.Sprint("score ", node.Score)
	} else if node.Grundy > 0 {
		look.value += fmt.Sprint(", Grundy ", node.Number(game.GrundyMeasure))
	}
	if turn := node.State.Turn(); turn != game.Neither {
		look.value += " for " + turn.Name()
	}
	switch node.Outcome {
	case game.Loss:
		look.fill, look.ink = navy, white
	case game.Draw:
		look.fill, look.ink = amber, navy
	case game.Win:
		look.fill, look.ink = paleBlue, navy
	}
	return look
}

// dotEscaper keeps text as text within DOT's quotes, where Graphviz reads HTML's entities too.
var dotEscaper = strings.NewReplacer(`\`, `\\`, `"`, `\"`, "\n", " ", "&", "&amp;")

// DOT writes a game's graph for Graphviz.
func DOT(w io.Writer, nodes []*session.Node, name func(rules.State) string) {
	fmt.Fprintf(w, "digraph game {\n  label=%q;\n  node [shape=box, fontname=\"sans-serif\"];\n", graphLegend)
	for i, node := range nodes {
		look := lookOf(node, name)
		style := "filled,rounded"
		if node.Cut {
			style += ",dashed"
		}
		const format = `  n%d [label="%s\n%s", style=%q, fillcolor=%q, fontcolor=%q];` + "\n"
		fmt.Fprintf(w, format, i, dotEscaper.Replace(look.position), look.value, style, look.fill, look.ink)
		for _, edge := range node.Edges {
			dotEdge(w, i, edge)
		}
	}
	fmt.Fprintln(w, "}")
}

func dotEdge(w io.Writer, from int, edge session.Edge) {
	const longestLabel = 40
	label := dotEscaper.Replace(diag.Printable(diag.Clip(edge.Label, longestLabel)))
	style := `color="#8a93a5"`
	if edge.Best {
		style = `penwidth=3, color="#0072b2"`
	}
	fmt.Fprintf(w, "  n%d -> n%d [label=\"%s\", %s];\n", from, edge.To, label, style)
}
