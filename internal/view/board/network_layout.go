package board

import (
	"math"
	"slices"
)

// edgeLength is about the distance between two neighbours.
const edgeLength = 1.7

// layout gives the place of each vertex. A tree hangs from its first vertex, a graph with a ground grows up from that,
// and in any other the distances are made as like those along the edges as they can be.
func (n *network) layout() []Point {
	if n.first != nil {
		return n.first.layout()
	}
	if n.spots != nil || len(n.nodes) == 0 {
		return n.spots
	}
	neighbours := make([][]int, len(n.nodes))
	if n.gainsEdges {
		n.spots = fromCorner(relaxed(neighbours)) // with no edges, that is a circle
		return n.spots
	}
	for _, edge := range n.edges {
		from, to := slices.Index(n.nodes, edge.From), slices.Index(n.nodes, edge.To)
		neighbours[from], neighbours[to] = append(neighbours[from], to), append(neighbours[to], from)
	}
	var roots []int
	for node, name := range n.nodes {
		if slices.Contains(n.ground, name) {
			roots = append(roots, node)
		}
	}
	spots, trees := inLevels(neighbours, roots)
	isForest := len(n.edges) == len(n.nodes)-trees
	isPath := isForest && trees == 1 && !slices.ContainsFunc(neighbours, func(of []int) bool { return len(of) > 2 })
	for i, spot := range spots {
		switch {
		case len(n.ground) > 0:
			spots[i][1] = -spot[1]
		case isPath:
			spots[i] = Point{spot[1], spot[0]}
		}
	}
	if !isForest && len(n.ground) == 0 {
		spots = relaxed(neighbours)
	}
	n.spots = fromCorner(spots)
	return n.spots
}

// search walks a graph breadth first. It gives each vertex's distance from the roots, or -1, and its children.
func search(neighbours [][]int, roots []int) (depths []int, children [][]int) {
	depths, children = slices.Repeat([]int{-1}, len(neighbours)), make([][]int, len(neighbours))
	queue := slices.Clone(roots)
	for _, root := range roots {
		depths[root] = 0
	}
	for ; len(queue) > 0; queue = queue[1:] {
		node := queue[0]
		for _, next := range neighbours[node] {
			if depths[next] < 0 {
				depths[next] = depths[node] + 1
				children[node] = append(children[node], next)
				queue = append(queue, next)
			}
		}
	}
	return depths, children
}

// inLevels puts the leaves of a spanning forest side by side, and each other vertex over the middle of its children.
func inLevels(neighbours [][]int, roots []int) (spots []Point, trees int) {
	spots = make([]Point, len(neighbours))
	isPlaced := make([]bool, len(neighbours))
	leaves := 0
	placeFrom := func(roots []int) {
		depths, children := search(neighbours, roots)
		var place func(node int)
		place = func(node int) {
			isPlaced[node] = true
			for _, child := range children[node] {
				place(child)
			}
			x := float64(leaves) * edgeLength
			if below := children[node]; len(below) > 0 {
				x = (spots[below[0]][0] + spots[below[len(below)-1]][0]) / 2
			} else {
				leaves++
			}
			spots[node] = Point{x, float64(depths[node]) * edgeLength}
		}
		for _, root := range roots {
			place(root)
			trees++
		}
	}
	placeFrom(roots)
	for node := range neighbours {
		if !isPlaced[node] {
			placeFrom([]int{node})
		}
	}
	return spots, trees
}

// relaxed starts from a circle, and lowers the stress of the layout by majorization.
func relaxed(neighbours [][]int) []Point {
	const rounds, mostRelaxed = 100, 120
	count := len(neighbours)
	spots, apart := make([]Point, count), make([][]int, count)
	radius := max(edgeLength, float64(count)*edgeLength/(2*math.Pi))
	diameter := 0
	for node := range spots {
		sin, cos := math.Sincos(2 * math.Pi * float64(node) / float64(count))
		spots[node] = Point{radius * sin, -radius * cos}
		apart[node], _ = search(neighbours, []int{node})
		diameter = max(diameter, slices.Max(apart[node]))
	}
	if diameter <= 2 || count > mostRelaxed { // a dense graph is clearest on the circle
		return spots
	}
	for range rounds {
		for node := range spots {
			var x, y, weights float64
			for other, steps := range apart[node] {
				if steps < 0 {
					steps = diameter
				}
				dx, dy := spots[node][0]-spots[other][0], spots[node][1]-spots[other][1]
				length := math.Hypot(dx, dy)
				if other == node || length == 0 {
					continue
				}
				wanted := float64(steps) * edgeLength
				weight := 1 / (wanted * wanted)
				x += weight * (spots[other][0] + wanted*dx/length)
				y += weight * (spots[other][1] + wanted*dy/length)
				weights += weight
			}
			spots[node] = Point{x / weights, y / weights}
		}
	}
	return spots
}

// fromCorner moves some places so that the least of each coordinate is 0.
func fromCorner(spots []Point) []Point {
	corner := spots[0]
	for _, spot := range spots {
		corner = Point{min(corner[0], spot[0]), min(corner[1], spot[1])}
	}
	for i, spot := range spots {
		spots[i] = Point{spot[0] - corner[0], spot[1] - corner[1]}
	}
	return spots
}

// course gives the path of an edge, after so many others between the same ends. It bends round those, and round any
// vertex in its way.
func course(spots []Point, ends [2]int, earlier int) []Point {
	const steps, bendStep, loopRadius = 16, 0.45, 0.35
	from, to := spots[ends[0]], spots[ends[1]]
	dx, dy := to[0]-from[0], to[1]-from[1]
	length := math.Hypot(dx, dy)
	if earlier == 0 && length > 0 && !isInTheWay(spots, from, to) {
		return []Point{from, {from[0] + dx/2, from[1] + dy/2}, to}
	}
	bend := bendStep * float64(1+max(earlier-1, 0)/2)
	if earlier%2 == 0 {
		bend = -bend
	}
	path := make([]Point, steps+1)
	for i := range path {
		along := float64(i) / steps
		if length == 0 {
			radius := loopRadius * (1 + float64(earlier)/2)
			sin, cos := math.Sincos(2 * math.Pi * along)
			path[i] = Point{from[0] + radius*sin, from[1] - radius + radius*cos}
			continue
		}
		aside := bend * math.Sin(math.Pi*along) / length
		path[i] = Point{from[0] + dx*along - dy*aside, from[1] + dy*along + dx*aside}
	}
	return path
}

func isInTheWay(spots []Point, from, to Point) bool {
	const slack = 0.05
	between := func(a, b Point) float64 { return math.Hypot(a[0]-b[0], a[1]-b[1]) }
	return slices.ContainsFunc(spots, func(spot Point) bool {
		return spot != from && spot != to && between(from, spot)+between(spot, to) < between(from, to)+slack
	})
}
