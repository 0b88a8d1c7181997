package study

import (
	"math/rand/v2"

	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/rules/input"
)

// drawOfKind gives a permutation, a tree, a graph, a grid or pairs of some size, in a style that it draws too.
func drawOfKind(chance *rand.Rand, axis input.Axis, size int64) eval.Value {
	size = max(size, 1)
	switch axis.Kind {
	case input.Permutation:
		return drawPermutation(chance, int(size))
	case input.Tree:
		return drawTree(chance, int(size))
	case input.Graph:
		return drawGraph(chance, size)
	case input.Pairs:
		return axis.GridOf(drawIndices(chance, axis, 2*size), 2)
	}
	shortest := max(axis.Lengths.Low.Int64(), 1)
	height, width := size, shortest+chance.Int64N(max(size-shortest, 0)+1)
	if chance.IntN(2) == 0 {
		height, width = width, height
	}
	return axis.GridOf(drawIndices(chance, axis, height*width), width)
}

// drawPermutation gives one that is shuffled, or a few swaps from rising or from falling.
func drawPermutation(chance *rand.Rand, n int) eval.Value {
	items := make([]int64, n)
	falls := chance.IntN(2) == 0
	for i := range items {
		items[i] = int64(i + 1)
		if falls {
			items[i] = int64(n - i)
		}
	}
	swap := func(i, j int) { items[i], items[j] = items[j], items[i] }
	if chance.IntN(2) == 0 {
		chance.Shuffle(n, swap)
	}
	for range chance.IntN(n/2 + 1) {
		swap(chance.IntN(n), chance.IntN(n))
	}
	return input.Ints(items, eval.Tuple)
}

// drawTree hangs each vertex on one of the last few before it. With few that is nearly a path, and with many a bush.
func drawTree(chance *rand.Rand, n int) eval.Value {
	reach := []int{1, 2, 3, n, n}[chance.IntN(5)]
	labels := chance.Perm(n)
	var edges [][2]int64
	for v := 1; v < n; v++ {
		parent := v - 1 - chance.IntN(min(reach, v))
		edges = append(edges, [2]int64{int64(labels[parent]), int64(labels[v])})
	}
	return input.TreeOf(edges)
}

// drawHubs gives a tree in which one, two or three vertices have nearly all the edges.
func drawHubs(chance *rand.Rand, n int) eval.Value {
	const mostHubs = 3
	hubs := 1 + chance.IntN(mostHubs)
	labels := chance.Perm(n)
	var edges [][2]int64
	for v := 1; v < n; v++ {
		edges = append(edges, [2]int64{int64(labels[chance.IntN(min(hubs, v))]), int64(labels[v])})
	}
	return input.TreeOf(edges)
}

// drawGraph gives a sparse graph, or one whose vertices fall into groups with many edges within and none between.
func drawGraph(chance *rand.Rand, n int64) eval.Value {
	density := chance.Float64()
	groups := 1 + chance.IntN(4)
	if groups == 1 {
		density *= density
	}
	group := make([]int, n)
	var edges [][2]int64
	for v := range n {
		group[v] = chance.IntN(groups)
		for u := range v {
			if group[u] == group[v] && chance.Float64() < density {
				edges = append(edges, [2]int64{u + 1, v + 1})
			}
		}
	}
	return input.GraphOf(edges)
}
