package study

import (
	"slices"

	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/rules/input"
)

// This file has the edits of one value. Each keeps it of its kind: a tree stays a tree.

// changed gives a value of an axis with one edit, which may make it longer.
func (e editor) changed(axis input.Axis, v eval.Value) eval.Value {
	switch {
	case axis.IsInts():
		return e.changedCell(axis, v)
	case axis.Lengths == nil:
		return v
	case axis.Kind == "" || axis.Kind == input.Pairs:
		return withItems(v, e.changedItems(axis, itemsOf(v)))
	case axis.Kind == input.Graph:
		return e.withEdgeToggled(v, 1+e.chance.Int64N(input.Graph.SizeOf(v)+1))
	case lengthOf(v) == 0 || e.oneIn(2):
		return e.lengthened(axis, v, e.chance.IntN(len(v.Items())+1))
	case axis.Kind == input.Tree:
		return e.changedTree(v)
	}
	items := itemsOf(v)
	i, j := e.chance.IntN(len(items)), e.chance.IntN(len(items))
	if axis.Kind == input.Permutation {
		items[i], items[j] = items[j], items[i]
	} else {
		items[i] = e.changedCell(axis, items[i])
	}
	return eval.Tuple(items...)
}

// changedCell moves a number a little or draws it anew, or does so for a letter, or for one cell of a pair or a row.
func (e editor) changedCell(axis input.Axis, v eval.Value) eval.Value {
	if items := itemsOf(v); isSequence(v) || len(items) > 1 {
		at := e.chance.IntN(len(items))
		items[at] = e.changedCell(axis, items[at])
		return withItems(v, items)
	}
	if axis.Items != nil && e.oneIn(2) {
		step := pickFrom(e.chance, []int64{-1, 1, 1, 2})
		if moved := mapNumbers(v, func(n int64) int64 { return n + step }); moved.BigInt().Cmp(axis.Items.Low) >= 0 {
			return moved
		}
	}
	return e.newCell(axis)
}

// newCell draws a number or a letter.
func (e editor) newCell(axis input.Axis) eval.Value {
	if axis.Items == nil {
		return eval.Str(string(pickFrom(e.chance, axis.Alphabet)))
	}
	return drawInt(e.chance, axis.Items)
}

// newItem gives one to put at some place among others. Half the time it is like a neighbour, which start has taken.
func (e editor) newItem(axis input.Axis, items []eval.Value, at int) eval.Value {
	switch {
	case len(items) > 0 && e.oneIn(2):
		neighbour := items[max(at-1, 0)]
		if e.oneIn(3) {
			return neighbour
		}
		return e.changedCell(axis, neighbour)
	case len(items) > 0 && isPlainList(axis) && e.oneIn(4): // the items may have to be distinct, with no gap
		return mapNumbers(slices.MaxFunc(items, rising.compare), func(n int64) int64 { return n + 1 })
	case axis.Kind == input.Pairs:
		return eval.Tuple(e.newCell(axis), e.newCell(axis))
	}
	return e.newCell(axis)
}

// changedItems changes an item, swaps two, or puts in one, two, or one and its mirror image.
func (e editor) changedItems(axis input.Axis, items []eval.Value) []eval.Value {
	const changes, swaps, addsOne, addsTwo, edits = 1, 2, 3, 4, 6
	at := e.chance.IntN(len(items) + 1)
	switch edit := e.chance.IntN(edits); {
	case edit <= changes && at < len(items):
		items[at] = e.changedCell(axis, items[at])
		return items
	case edit == swaps && at < len(items):
		other := e.chance.IntN(len(items))
		items[at], items[other] = items[other], items[at]
		return items
	case edit <= addsOne:
		return slices.Insert(items, at, e.newItem(axis, items, at))
	case edit == addsTwo:
		items = slices.Insert(items, at, e.newItem(axis, items, at))
		at = e.chance.IntN(len(items) + 1)
		return slices.Insert(items, at, e.newItem(axis, items, at))
	}
	at = min(at, len(items)-at)
	item := e.newItem(axis, items, at)
	return slices.Insert(slices.Insert(items, len(items)-at, item), at, item)
}

// lengthened gives a value with one more item at some place, one more vertex, or one more row or column.
func (e editor) lengthened(axis input.Axis, v eval.Value, at int) eval.Value {
	items := itemsOf(v)
	switch axis.Kind {
	case input.Graph:
		return e.withEdgeToggled(v, input.Graph.SizeOf(v)+1)
	case input.Tree:
		return e.withVertex(edgesOf(v))
	case input.Permutation:
		return e.lengthenedPermutation(numbersOf(v), at)
	case input.Grid, input.TextGrid:
		return e.widenedGrid(axis, items, at)
	}
	return withItems(v, slices.Insert(items, at, e.newItem(axis, items, at)))
}

// lengthenedPermutation puts in one more item: on either diagonal, or anywhere.
func (e editor) lengthenedPermutation(items []int64, at int) eval.Value {
	n := len(items)
	added := int64(pickFrom(e.chance, []int{at + 1, n + 1 - at, 1 + e.chance.IntN(n+1)}))
	for i, item := range items {
		if item >= added {
			items[i]++
		}
	}
	return input.Ints(slices.Insert(items, at, added), eval.Tuple)
}

// widenedGrid adds a row, a column, or both, so that a square may stay one. A new row starts as a copy of an old one.
func (e editor) widenedGrid(axis input.Axis, rows []eval.Value, at int) eval.Value {
	const addsRow, addsColumn, ways = 0, 1, 3
	way := e.chance.IntN(ways)
	if way != addsColumn {
		rows = slices.Insert(rows, at, e.changedCell(axis, pickFrom(e.chance, rows)))
	}
	if way != addsRow {
		column := e.chance.IntN(lengthOf(rows[0]) + 1)
		for i, row := range rows {
			cells := itemsOf(row)
			rows[i] = withItems(row, slices.Insert(cells, column, e.newItem(axis, cells, column)))
		}
	}
	return eval.Tuple(rows...)
}

// edgesOf gives those of a tree, whose vertices then count from 0, as input.TreeOf takes them.
func edgesOf(tree eval.Value) (edges [][2]int64) {
	for ends := range slices.Chunk(numbersOf(tree), 2) {
		edges = append(edges, [2]int64{ends[0] - 1, ends[1] - 1})
	}
	return edges
}

// withVertex adds a leaf to a tree, or a vertex in the middle of an edge.
func (e editor) withVertex(edges [][2]int64) eval.Value {
	added := int64(len(edges) + 1)
	if len(edges) == 0 || !e.oneIn(3) {
		return input.TreeOf(append(edges, [2]int64{e.chance.Int64N(added), added}))
	}
	cut := &edges[e.chance.IntN(len(edges))]
	lower := cut[1]
	cut[1] = added
	return input.TreeOf(append(edges, [2]int64{added, lower}))
}

// changedTree hangs a branch on a vertex that is listed before it, and so is not in it.
func (e editor) changedTree(tree eval.Value) eval.Value {
	edges := edgesOf(tree)
	at := e.chance.IntN(len(edges))
	earlier := edges[e.chance.IntN(at+1)]
	edges[at][0] = earlier[0]
	if earlier[1] != edges[at][1] && e.oneIn(2) {
		edges[at][0] = earlier[1]
	}
	return input.TreeOf(edges)
}

// withEdgeToggled adds or removes an edge of a graph, between some vertex and a lower one.
func (e editor) withEdgeToggled(graph eval.Value, vertex int64) eval.Value {
	if vertex < 2 {
		return graph
	}
	var edges [][2]int64
	for ends := range slices.Chunk(numbersOf(graph), 2) {
		edges = append(edges, [2]int64(ends))
	}
	edge := [2]int64{1 + e.chance.Int64N(vertex-1), vertex}
	if at := slices.Index(edges, edge); at >= 0 {
		return input.GraphOf(slices.Delete(edges, at, at+1))
	}
	return input.GraphOf(append(edges, edge))
}
