package board

import (
	"slices"

	"github.com/grundy-dev/grundy/internal/rules/grundymod"
)

// network is a region that is a graph. Its cells are the vertices, and then the edges. Those
// that play has taken away stay in its lists, as holes, so that the others keep their places.
type network struct {
	nodes  []string
	pieces []string // on each vertex
	edges  []grundymod.Edge
	isCut  []bool // for each edge
	ground []string
	isBare bool // only the edges are played on
	// gainsEdges says that play adds edges, so that those which it has now are no guide to its layout.
	gainsEdges bool

	first *network // whose layout this one shares, or nil
	spots []Point  // of the vertices, once they have been found
	last  []int
}

// newNetwork adds the vertices that only the edges name.
func newNetwork(nodes []grundymod.Node, edges []grundymod.Edge, ground []string) *network {
	n := &network{edges: edges, isCut: make([]bool, len(edges)), ground: ground, isBare: nodes == nil}
	isKnown := map[string]bool{}
	add := func(name, piece string) {
		if !isKnown[name] {
			isKnown[name] = true
			n.nodes, n.pieces = append(n.nodes, name), append(n.pieces, piece)
		}
	}
	for _, node := range nodes {
		add(node.Name, node.Piece)
	}
	for _, edge := range edges {
		add(edge.From, blank)
		add(edge.To, blank)
	}
	return n
}

func (n *network) size() int          { return len(n.nodes) + len(n.edges) }
func (n *network) allMarks() []string { return n.pieces }

func (n *network) name(cell int) string {
	if cell < len(n.nodes) {
		return "vertex " + n.nodes[cell]
	}
	edge := n.edges[cell-len(n.nodes)]
	return "edge " + edge.From + "-" + edge.To
}

// standing gives the edges that are not cut, and a zero edge in the place of each that is.
func (n *network) standing() []grundymod.Edge {
	edges := slices.Clone(n.edges)
	for i := range edges {
		if n.isCut[i] {
			edges[i] = grundymod.Edge{}
		}
	}
	return edges
}

// follow lays what is left of the graph on this one, if it has no new vertex.
func (n *network) follow(left []region) region {
	next := *n
	next.last = nil
	next.pieces = slices.Repeat([]string{hole}, len(n.nodes))
	if n.first == nil {
		next.first = n
	}
	var edges []grundymod.Edge
	for _, part := range as[*network](left) {
		for i, name := range part.nodes {
			node := slices.Index(n.nodes, name)
			if node < 0 || next.pieces[node] != hole && !n.isBare { // a new vertex, or the parts are numbered anew
				return only(left)
			}
			next.pieces[node] = part.pieces[i]
		}
		for i, edge := range part.edges {
			if !part.isCut[i] {
				edges = append(edges, edge)
			}
		}
	}
	added := pick(edges, lacking(edges, n.standing()))
	if len(added) > 0 && len(left) > 1 {
		return nil
	}
	next.edges = slices.Concat(n.edges, added)
	next.isCut = make([]bool, len(next.edges))
	for _, edge := range lacking(n.standing(), edges) {
		next.isCut[edge] = true
	}
	return &next
}

// differences gives the cells of the vertices that a move changes, and those of the edges that it cuts and adds.
func (n *network) differences(left []region) (nodes, cut, added []int, after *network) {
	if len(left) != 1 || !slices.Equal(left[0].(*network).nodes, n.nodes) || left[0].size() < n.size() {
		return nil, nil, nil, nil
	}
	after = left[0].(*network)
	for node := range n.nodes {
		if n.pieces[node] != after.pieces[node] && !n.isBare {
			nodes = append(nodes, node)
		}
	}
	for edge := range n.edges {
		if after.isCut[edge] && !n.isCut[edge] {
			cut = append(cut, len(n.nodes)+edge)
		}
	}
	return nodes, cut, span(n.size(), after.size()), after
}

func (n *network) changes(left []region) []change {
	nodes, cut, added, after := n.differences(left)
	switch {
	case len(added) > 0 && len(nodes) == 0:
		edge := after.edges[len(n.edges)]
		ends := []int{slices.Index(n.nodes, edge.From), slices.Index(n.nodes, edge.To)}
		asks := []string{"Click one end of the new edge.", "Click its other end."}
		words := "join " + edge.From + " and " + edge.To
		return []change{{clicks: each(ends...), anyOrder: ends[0] != ends[1], asks: asks, touched: ends, words: words}}
	case len(nodes) > 0:
		return n.nodeChanges(nodes, cut, after)
	case len(cut) > 0:
		c := patchOf(cut, n.name)
		c.asks[0] = askEdge
		var names []string
		for _, edge := range cut {
			names = append(names, n.name(edge))
		}
		c.words = withAnd(names)
		return []change{c}
	}
	return nil
}

func (n *network) nodeChanges(nodes, cut []int, after *network) []change {
	ways := markChanges(n.pieces, after.pieces, n.name)
	if len(ways) == 0 || ways[0].isPatch {
		ways = []change{patchOf(nodes, n.name)}
		// A vertex that goes with its neighbours is the one to click.
		centres := slices.DeleteFunc(slices.Clone(nodes), func(node int) bool { return !n.isCentre(node, nodes) })
		if len(centres) > 0 {
			ways[0] = change{clicks: [][]int{centres}, asks: []string{"Click a vertex."}, words: n.name(centres[0])}
		}
	}
	ways[0].touched = slices.Concat(nodes, cut)
	return ways
}

// isCentre reports whether some vertices are one and all its neighbours, or just that one.
func (n *network) isCentre(centre int, nodes []int) bool {
	around := map[int]bool{centre: true}
	for _, edge := range n.standing() {
		from, to := slices.Index(n.nodes, edge.From), slices.Index(n.nodes, edge.To)
		if (from == centre || to == centre) && n.pieces[from] == n.pieces[to] {
			around[from], around[to] = true, true
		}
	}
	isApart := func(node int) bool { return !around[node] }
	return len(nodes) == 1 || len(around) == len(nodes) && !slices.ContainsFunc(nodes, isApart)
}

func (n *network) trace(left []region, _ int) {
	if nodes, cut, added, after := n.differences(left); after != nil {
		after.last = slices.Concat(nodes, cut, added)
	}
}

// isInGround reports whether a vertex is drawn as the whole line of the ground.
func (n *network) isInGround(node int) bool {
	return n.isBare && slices.Contains(n.ground, n.nodes[node])
}

// underfoot gives the places of the vertices, with an edge's end in the ground moved to just below its other end.
func (n *network) underfoot(spots []Point, ends [2]int) []Point {
	spots = slices.Clone(spots)
	for i, end := range ends {
		if n.isInGround(end) {
			spots[end][0] = spots[ends[1-i]][0]
		}
	}
	return spots
}

// The widths of a vertex that is played on, and of one that only joins edges.
const nodeSize, jointSize = 0.9, 0.24

func (n *network) lay(s *style) *Board {
	const margin = 0.8
	spots := slices.Clone(n.layout())
	b := &Board{}
	for i, name := range n.nodes {
		spots[i] = Point{spots[i][0] + margin, spots[i][1] + margin}
		cell := Cell{Shape: Circle, X: spots[i][0], Y: spots[i][1], Width: nodeSize, Height: nodeSize, Name: n.name(i)}
		cell.key, cell.Last, cell.Gone = cell.Name, slices.Contains(n.last, i), n.pieces[i] == hole
		b.Width, b.Height = max(b.Width, cell.X+margin), max(b.Height, cell.Y+margin)
		s.put(&cell, n.pieces[i])
		if n.isBare {
			cell.Width, cell.Height = jointSize, jointSize
		}
		if n.isInGround(i) || n.isBare && cell.Gone {
			cell.Shape = ""
		} else {
			aside := cell.Width/2 + labelWidth(name)/2
			above := max(cell.Width, labelRoom) / 2
			b.Labels = append(b.Labels, Label{X: cell.X + aside + labelLetter/2, Y: cell.Y - above, Text: name})
		}
		b.Cells = append(b.Cells, cell)
	}
	seen := map[[2]int]int{}
	for i, edge := range n.edges {
		from, to := slices.Index(n.nodes, edge.From), slices.Index(n.nodes, edge.To)
		ends := [2]int{min(from, to), max(from, to)}
		path := course(n.underfoot(spots, ends), ends, seen[ends])
		seen[ends]++
		middle := path[len(path)/2]
		cell := Cell{Shape: Edge, X: middle[0], Y: middle[1], Path: path, Name: n.name(len(n.nodes) + i)}
		cell.Gone = n.isCut[i]
		cell.Piece, cell.Owner, cell.key = edge.Piece, s.owners[edge.Piece], cell.Name
		cell.Last = slices.Contains(n.last, len(n.nodes)+i)
		b.Cells = append(b.Cells, cell)
	}
	if len(n.ground) > 0 {
		y := b.Height - margin
		b.Strokes = append(b.Strokes, Stroke{Path: []Point{{0, y}, {b.Width, y}}})
	}
	return b
}
