package render

import (
	"cmp"
	"fmt"
	"html"
	"io"
	"slices"
	"strings"

	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/rules"
	"github.com/grundy-dev/grundy/internal/session"
)

const graphLegend = "Dark: the player to move loses. Thick arrows: winning or best-scoring moves. Dashed border: some moves are left out."

// nodeLook gives a node's two lines of text, its fill and its ink.
func nodeLook(n *session.Node, name func(rules.State) string) (lines [2]string, fill, ink string) {
	lines = [2]string{diag.Printable(diag.Clip(name(n.State), 32)), n.Outcome.String()}
	if n.Score != nil {
		lines[1] = fmt.Sprint("score ", n.Score)
	} else if n.Grundy > 0 {
		lines[1] += fmt.Sprint(", Grundy ", n.Number(game.GrundyMeasure))
	}
	return lines, [...]string{"#1c2333", "#f5c45e", "#d6eaf8"}[n.Outcome+1], [...]string{"#ffffff", "#1c2333", "#1c2333"}[n.Outcome+1]
}

// DOT writes a game's graph for Graphviz.
func DOT(w io.Writer, nodes []*session.Node, name func(rules.State) string) {
	quote := strings.NewReplacer(`\`, `\\`, `"`, `\"`, "\n", " ", "&", "&amp;").Replace
	fmt.Fprintf(w, "digraph game {\n  label=%q;\n  node [shape=box, fontname=\"sans-serif\"];\n", graphLegend)
	for i, n := range nodes {
		lines, fill, ink := nodeLook(n, name)
		fmt.Fprintf(w, "  n%d [label=\"%s\\n%s\", style=\"filled,rounded%s\", fillcolor=%q, fontcolor=%q];\n", i, quote(lines[0]), lines[1], map[bool]string{true: ",dashed"}[n.Cut], fill, ink)
		for _, e := range n.Edges {
			fmt.Fprintf(w, "  n%d -> n%d [label=\"%s\", %s];\n", i, e.To, quote(diag.Printable(diag.Clip(e.Label, 40))), map[bool]string{true: `penwidth=3, color="#0072b2"`, false: `color="#8a93a5"`}[e.Best])
		}
	}
	fmt.Fprintln(w, "}")
}

// graphRows puts each node below all that lead to it or, where cycles forbid that, at its depth. Each row is ordered by where its nodes' parents are.
func graphRows(nodes []*session.Node) (rows [][]int) {
	rank, parents := make([]int, len(nodes)), make([][]int, len(nodes))
	waiting := make([]int, len(nodes))
	for i, n := range nodes {
		for _, e := range n.Edges {
			parents[e.To], waiting[e.To] = append(parents[e.To], i), waiting[e.To]+1
		}
	}
	order := []int{0}[:1-min(waiting[0], 1)]
	for i := 0; i < len(order); i++ {
		for _, e := range nodes[order[i]].Edges {
			rank[e.To], waiting[e.To] = max(rank[e.To], rank[order[i]]+1), waiting[e.To]-1
			if waiting[e.To] == 0 {
				order = append(order, e.To)
			}
		}
	}
	for i, n := range nodes {
		if len(order) < len(nodes) {
			rank[i] = n.Depth
		}
		for len(rows) <= rank[i] {
			rows = append(rows, nil)
		}
		rows[rank[i]] = append(rows[rank[i]], i)
	}
	place := make([]float64, len(nodes))
	for _, row := range rows {
		for _, i := range row {
			for _, parent := range parents[i] {
				place[i] += place[parent] / float64(len(parents[i]))
			}
		}
		slices.SortStableFunc(row, func(a, b int) int { return cmp.Compare(place[a], place[b]) })
		for k, i := range row {
			place[i] = float64(k) - float64(len(row)-1)/2
		}
	}
	return rows
}

// GraphSVG draws a game's graph in rows. A move's label shows when it is pointed at.
func GraphSVG(w io.Writer, nodes []*session.Node, name func(rules.State) string) {
	const height, pitch = 40, 92
	rows, width, widest := graphRows(nodes), 0, 0
	for _, n := range nodes {
		lines, _, _ := nodeLook(n, name)
		width = max(width, 8*diag.Width(lines[0])+16, 8*len(lines[1])+8)
	}
	for _, row := range rows {
		widest = max(widest, len(row))
	}
	total, xs, ys := max(widest*(width+36)+240, 800), make([]int, len(nodes)), make([]int, len(nodes))
	for r, row := range rows {
		for k, i := range row {
			xs[i], ys[i] = total/2+(2*k-len(row)+1)*(width+36)/2, 60+r*pitch
		}
	}
	fmt.Fprintf(w, `<svg xmlns="http://www.w3.org/2000/svg" width="%d" height="%d" viewBox="0 0 %[1]d %[2]d" font-family="sans-serif" font-size="13" text-anchor="middle">
<marker id="tip" viewBox="0 0 8 8" refX="7" refY="4" markerUnits="userSpaceOnUse" markerWidth="10" markerHeight="10" orient="auto"><path d="M0 0L8 4L0 8z" fill="#44506a"/></marker>
<rect width="%[1]d" height="%[2]d" fill="white"/><text x="%[3]d" y="20">%[4]s</text>
`, total, 40+len(rows)*pitch, total/2, graphLegend)
	for _, best := range []bool{false, true} {
		for i, n := range nodes {
			for _, e := range n.Edges {
				if e.Best != best {
					continue
				}
				// A move that passes rows bows out, to one side or the other, around the nodes between.
				x1, y1, x2, y2 := xs[i], ys[i]+height/2, xs[e.To], ys[e.To]-height/2
				skipped := (ys[e.To] - ys[i]) / pitch
				bow := (1 - 2*(ys[i]/pitch%2)) * min(width*2/3+12*max(skipped, -skipped), 150)
				if skipped == 1 {
					bow = 0
				}
				fmt.Fprintf(w, `<path d="M%d %dC%d %d %d %d %d %d" fill="none" %s marker-end="url(#tip)"><title>%s</title></path>`+"\n", x1+bow/4, y1, x1+bow, y1+26, x2+bow, y2-26, x2+bow/4, y2,
					map[bool]string{true: `stroke="#0072b2" stroke-width="3"`, false: `stroke="#a5adbc"`}[best], html.EscapeString(diag.Printable(e.Label)))
			}
		}
	}
	for i, n := range nodes {
		lines, fill, ink := nodeLook(n, name)
		fmt.Fprintf(w, `<g transform="translate(%d %d)" fill="%s"><rect x="%d" y="-20" width="%d" height="%d" rx="8" fill="%s" stroke="#44506a" stroke-width="2"%s/><text y="-3">%s</text><text y="13" font-size="11">%s</text></g>`+"\n",
			xs[i], ys[i], ink, -width/2, width, height, fill, map[bool]string{true: ` stroke-dasharray="5 4"`}[n.Cut], html.EscapeString(lines[0]), lines[1])
	}
	fmt.Fprintln(w, "</svg>")
}

// GraphObject writes a game's graph. An edge names a node by its index.
func GraphObject(nodes []*session.Node) *Object {
	return new(Object).Add("nodes", List(nodes, func(n *session.Node) JSON {
		return new(Object).Add("position", StateJSON(n.State)).addValue(n.Value).Add("cut", n.Cut).Add("moves", List(n.Edges, func(e session.Edge) JSON {
			return new(Object).Add("node", e.To).Add("label", e.Label).Add("best", e.Best).Write
		})).Write
	}))
}
