package formula

import (
	"fmt"
	"slices"
)

// The operations on a Table of edges. The vertices run from 1 to the largest that an edge or the second operand names.
// A List that has an item for each vertex has that of vertex v at index v - 1.

// mostVertices bounds the graphs of a Frame.
const mostVertices = 1 << 12

// graph lists the neighbours of each vertex. Here the vertices count from 0.
type graph [][]int64

// graphOf reports false unless a Table is a list of edges, and named is a vertex.
func graphOf(table []int64, named int64) (g graph, ok bool) {
	ends := table[1:]
	count := max(mostOrZero(ends), named)
	if named < 1 || count > mostVertices || len(ends) > 0 && (table[0] != 2 || slices.Min(ends) < 1) {
		return nil, false
	}
	g = make(graph, count)
	for edge := range slices.Chunk(ends, 2) {
		u, v := edge[0]-1, edge[1]-1
		g[u] = append(g[u], v)
		g[v] = append(g[v], u)
	}
	return g, true
}

// search goes breadth first from a vertex. It gives the vertices as it meets them, and each one's distance, or -1.
func (g graph) search(root int64) (order, depths []int64) {
	depths = slices.Repeat([]int64{-1}, len(g))
	depths[root] = 0
	order = []int64{root}
	for i := 0; i < len(order); i++ {
		for _, next := range g[order[i]] {
			if depths[next] < 0 {
				depths[next] = depths[order[i]] + 1
				order = append(order, next)
			}
		}
	}
	return order, depths
}

// fold gives each vertex of a tree a value: what combine makes of its children's values, each plus a step.
func (g graph) fold(root int64, combine func([]int64) int64, step int64) []int64 {
	order, depths := g.search(root)
	values := make([]int64, len(g))
	var below []int64
	for _, v := range slices.Backward(order) {
		below = below[:0]
		for _, child := range g[v] {
			if depths[child] > depths[v] {
				below = append(below, values[child]+step)
			}
		}
		values[v] = combine(below)
	}
	return values
}

// ofGraph gives an operation its meaning: a List that is made of a graph, and of the vertex that its second operand is.
func ofGraph(op Op, f func(g graph, vertex int64) []int64) *Op {
	op.Sort = List
	op.nonlinear = true
	op.derive = func(out, table, vertex []int64) ([]int64, bool) {
		g, ok := graphOf(table, vertex[0])
		if !ok {
			return out, false
		}
		return append(out, f(g, vertex[0]-1)...), true
	}
	return &op
}

// The Lists that can be made of edges and a vertex. Only Depths and TreeFolds start from that vertex. For the others
// it is the last one, which no edge need name.
var (
	Degrees = ofGraph(
		Op{
			Cost:   1,
			python: "7 vertex_degrees($a, $b)",
			c:      "7 vertexDegrees($a, $b)",
			noun:   "degrees",
			sign:   neverNegative,
		},
		func(g graph, _ int64) (degrees []int64) {
			for _, neighbours := range g {
				degrees = append(degrees, length(neighbours))
			}
			return degrees
		})

	// Depths gives each vertex's distance, or -1 if there is no path to it.
	Depths = ofGraph(
		Op{Cost: 1, python: "7 depths_from($a, $b)", c: "7 depthsFrom($a, $b)", noun: "depths"},
		func(g graph, root int64) []int64 {
			_, depths := g.search(root)
			return depths
		})

	// ComponentSizes gives each vertex the count of those that it is connected with, itself included.
	ComponentSizes = ofGraph(
		Op{Cost: 1, python: "7 component_sizes($a, $b)", c: "7 componentSizes($a, $b)", sign: neverNegative},
		func(g graph, _ int64) (sizes []int64) {
			for v := range g {
				reached, _ := g.search(int64(v))
				sizes = append(sizes, length(reached))
			}
			return sizes
		})

	// Components gives each vertex the least vertex that it is connected with.
	Components = ofGraph(
		Op{Cost: 1, python: "7 component_labels($a, $b)", c: "7 componentLabels($a, $b)", sign: neverNegative},
		func(g graph, _ int64) []int64 {
			labels := make([]int64, len(g))
			for root := range int64(len(g)) {
				if labels[root] != 0 {
					continue
				}
				reached, _ := g.search(root)
				for _, v := range reached {
					labels[v] = root + 1
				}
			}
			return labels
		})

	// TreeFolds give each vertex a value from those of its children: how many vertices are below it, its height, its
	// value in Hackenbush, its value for a token that moves down, and how far below it the nearest leaf is.
	TreeFolds = []*Op{
		treeFold("sum", "total", sum, 1),
		treeFold("lambda $q: max($q, default=0)", "most", mostOrZero, 1),
		treeFold("xor", "nimSum", nimSum, 1),
		treeFold("mex", "mex", mex, 0),
		treeFold("lambda $q: min($q, default=0)", "least", leastOrZero, 1),
	}
)

func treeFold(python, c string, combine func([]int64) int64, step int64) *Op {
	op := Op{
		Cost:   2,
		python: fmt.Sprintf("7 fold_tree($a, $b, %s, plus=%d)", python, step),
		c:      fmt.Sprintf("7 foldTree($a, $b, %s, %d)", c, step),
		sign:   neverNegative,
	}
	return ofGraph(op, func(g graph, root int64) []int64 { return g.fold(root, combine, step) })
}

// ofTree gives an operation its meaning: a function from a tree to an int.
func ofTree(op Op, f func(g graph) int64) *Op {
	op.sign = neverNegative
	op.nonlinear = true
	op.reduce = func(table []int64, _ int64) (int64, bool) {
		g, ok := graphOf(table, 1)
		if !ok {
			return 0, false
		}
		return f(g), true
	}
	return &op
}

// The ways to sum a tree up as an Int.
var (
	// Diameter counts the edges of the longest path. That starts at a vertex that is farthest from any one vertex.
	Diameter = ofTree(
		Op{Cost: 1, python: "7 tree_diameter($a)", c: "7 treeDiameter($a)", noun: "diameter"},
		func(g graph) int64 {
			order, _ := g.search(0)
			_, depths := g.search(order[len(order)-1])
			return slices.Max(depths)
		})

	// Matching counts the edges of a largest matching. Going up from the leaves, a vertex is matched with a child if
	// some child is still free, and that is just when the mex of its children is not 0.
	Matching = ofTree(
		Op{Cost: 1, python: "7 tree_matching($a)", c: "7 treeMatching($a)", noun: "matched"},
		func(g graph) int64 { return int64(len(g)) - countOf(g.fold(0, mex, 0), 0) })
)
