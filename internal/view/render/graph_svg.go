package render

import (
	"cmp"
	"fmt"
	"html"
	"io"
	"slices"

	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/rules"
	"github.com/grundy-dev/grundy/internal/session"
)

// The sizes of a graph's picture, in pixels.
const (
	characterWidth = 8
	nodeHeight     = 40
	nodeGap        = 36  // between the nodes of a row
	rowPitch       = 92  // from one row's middle to the next one's
	firstRow       = 60  // from the top to the first row's middle
	legendHeight   = 40  // above the rows
	sideRoom       = 120 // on each side, for the moves that bow out
	leastWidth     = 800 // which the legend needs
)

const svgHead = `<svg xmlns="http://www.w3.org/2000/svg" width="%[1]d" height="%[2]d" viewBox="0 0 %[1]d %[2]d" ` +
	`font-family="sans-serif" font-size="13" text-anchor="middle">` + "\n" +
	`<marker id="tip" viewBox="0 0 8 8" refX="7" refY="4" markerUnits="userSpaceOnUse" markerWidth="10" ` +
	`markerHeight="10" orient="auto"><path d="M0 0L8 4L0 8z" fill="#44506a"/></marker>` + "\n" +
	`<rect width="%[1]d" height="%[2]d" fill="white"/><text x="%[3]d" y="20">%[4]s</text>` + "\n"

// GraphSVG draws a game's graph in rows. A move's label shows when it is pointed at.
func GraphSVG(w io.Writer, nodes []*session.Node, name func(rules.State) string) {
	looks := make([]nodeLook, len(nodes))
	for i, node := range nodes {
		looks[i] = lookOf(node, name)
	}
	layout := layOut(GraphRows(nodes), looks)
	fmt.Fprintf(w, svgHead, layout.width, layout.height, layout.width/2, graphLegend)
	// What is drawn later lies on top: the best moves over the others, and the nodes over both.
	for _, best := range []bool{false, true} {
		for i, node := range nodes {
			for _, edge := range node.Edges {
				if edge.Best == best {
					layout.drawEdge(w, i, edge)
				}
			}
		}
	}
	for i, node := range nodes {
		layout.drawNode(w, i, looks[i], node.Cut)
	}
	fmt.Fprintln(w, "</svg>")
}

// GraphRows gives the indices of the nodes in each row. A row is ordered by where its nodes' parents are, so that
// few moves cross.
func GraphRows(nodes []*session.Node) (rows [][]int) {
	parents := make([][]int, len(nodes))
	for i, node := range nodes {
		for _, edge := range node.Edges {
			parents[edge.To] = append(parents[edge.To], i)
		}
	}
	for i, row := range rowOfEach(nodes, parents) {
		for len(rows) <= row {
			rows = append(rows, nil)
		}
		rows[row] = append(rows[row], i)
	}
	offset := make([]float64, len(nodes)) // from the middle of the row, in nodes
	for _, row := range rows {
		for _, i := range row {
			for _, parent := range parents[i] {
				offset[i] += offset[parent] / float64(len(parents[i]))
			}
		}
		slices.SortStableFunc(row, func(a, b int) int { return cmp.Compare(offset[a], offset[b]) })
		for column, i := range row {
			offset[i] = float64(column) - float64(len(row)-1)/2
		}
	}
	return rows
}

// rowOfEach puts each node below all that lead to it or, if a cycle forbids that, at its depth.
func rowOfEach(nodes []*session.Node, parents [][]int) []int {
	rows := make([]int, len(nodes))
	unplacedParents := make([]int, len(nodes))
	var placed []int
	for i := range nodes {
		unplacedParents[i] = len(parents[i])
		if unplacedParents[i] == 0 {
			placed = append(placed, i)
		}
	}
	for next := 0; next < len(placed); next++ {
		parent := placed[next]
		for _, edge := range nodes[parent].Edges {
			rows[edge.To] = max(rows[edge.To], rows[parent]+1)
			unplacedParents[edge.To]--
			if unplacedParents[edge.To] == 0 {
				placed = append(placed, edge.To)
			}
		}
	}
	if hasCycle := len(placed) < len(nodes); hasCycle {
		for i, node := range nodes {
			rows[i] = node.Depth
		}
	}
	return rows
}

// graphLayout says where each node's middle is. All nodes have one width.
type graphLayout struct {
	width, height int
	nodeWidth     int
	x, y          []int
}

func layOut(rows [][]int, looks []nodeLook) graphLayout {
	l := graphLayout{
		width:  leastWidth,
		height: legendHeight + len(rows)*rowPitch,
		x:      make([]int, len(looks)),
		y:      make([]int, len(looks)),
	}
	for _, look := range looks {
		characters := max(diag.Width(look.position)+2, len(look.value)+1) // with some room at the ends
		l.nodeWidth = max(l.nodeWidth, characters*characterWidth)
	}
	columnPitch := l.nodeWidth + nodeGap
	for _, row := range rows {
		l.width = max(l.width, len(row)*columnPitch+2*sideRoom)
	}
	for r, row := range rows {
		for column, i := range row {
			halfColumns := 2*column - (len(row) - 1) // from the middle of the row
			l.x[i] = l.width/2 + halfColumns*columnPitch/2
			l.y[i] = firstRow + r*rowPitch
		}
	}
	return l
}

// bow gives how far a move swings aside, to pass around the nodes between its ends. Rows take turns at each side.
func (l graphLayout) bow(from, to int) int {
	const bowPerRow, widestBow = 12, 150
	rowsDown := (l.y[to] - l.y[from]) / rowPitch
	if rowsDown == 1 {
		return 0
	}
	bow := min(l.nodeWidth*2/3+bowPerRow*max(rowsDown, -rowsDown), widestBow)
	if row := l.y[from] / rowPitch; row%2 == 1 {
		return -bow
	}
	return bow
}

// drawEdge draws a cubic curve from the bottom of one node to the top of another.
func (l graphLayout) drawEdge(w io.Writer, from int, edge session.Edge) {
	const pull = 26 // how far the curve's control points lie below its start and above its end
	x1, y1 := l.x[from], l.y[from]+nodeHeight/2
	x2, y2 := l.x[edge.To], l.y[edge.To]-nodeHeight/2
	bow := l.bow(from, edge.To)
	curve := fmt.Sprintf("M%d %dC%d %d %d %d %d %d", x1+bow/4, y1, x1+bow, y1+pull, x2+bow, y2-pull, x2+bow/4, y2)
	stroke := `stroke="#a5adbc"`
	if edge.Best {
		stroke = `stroke="#0072b2" stroke-width="3"`
	}
	const format = `<path d="%s" fill="none" %s marker-end="url(#tip)"><title>%s</title></path>` + "\n"
	fmt.Fprintf(w, format, curve, stroke, html.EscapeString(diag.Printable(edge.Label)))
}

func (l graphLayout) drawNode(w io.Writer, i int, look nodeLook, dashed bool) {
	dashes := ""
	if dashed {
		dashes = ` stroke-dasharray="5 4"`
	}
	const box = `<rect x="%d" y="%d" width="%d" height="%d" rx="8" fill="%s" stroke="#44506a" stroke-width="2"%s/>`
	const lines = `<text y="-3">%s</text><text y="13" font-size="11">%s</text>`
	fmt.Fprintf(w, `<g transform="translate(%d %d)" fill="%s">`, l.x[i], l.y[i], look.ink)
	fmt.Fprintf(w, box, -l.nodeWidth/2, -nodeHeight/2, l.nodeWidth, nodeHeight, look.fill, dashes)
	fmt.Fprintf(w, lines, html.EscapeString(look.position), look.value)
	fmt.Fprintln(w, "</g>")
}
