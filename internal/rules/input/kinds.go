package input

import (
	"math"
	"slices"
	"strings"

	"github.com/grundy-dev/grundy/internal/python/eval"
)

// Kind is a kind of input that an annotation asks for. An axis of some kind has a size in place of a length: the
// count of items or of vertices, or a grid's longer side.
type Kind string

// The kinds. A plain axis has none.
const (
	Permutation Kind = "permutation" // of 1 to n
	Tree        Kind = "tree"        // its edges, on the vertices 1 to n, each pointing away from vertex 1
	Graph       Kind = "graph"       // edges (u, v) with u < v, on the vertices 1 to the int parameter before it
	Grid        Kind = "grid"        // rows of ints
	TextGrid    Kind = "textgrid"    // rows that are strings
	Pairs       Kind = "pairs"       // rows of two ints, as list[tuple[int, int]] asks for
)

// KindOf gives the kind that a parameter is annotated with, or "". A file's own Grid, say, is none.
func KindOf(p eval.Parameter) Kind {
	if p.HasOwnType {
		return ""
	}
	kind := Kind(strings.TrimPrefix(annotation(p), "grundy."))
	if p.Kind != eval.VarPositional && slices.Contains([]Kind{Permutation, Tree, Graph, Grid, TextGrid}, kind) {
		return kind
	}
	_, items, _ := strings.Cut(strings.ReplaceAll(annotation(p), " ", ""), "[")
	if p.Kind != eval.VarPositional && WantsSequence(p) && (items == "tuple[int,int]]" || items == "tuple[int,int],...]") {
		return Pairs
	}
	return ""
}

// takesItems reports whether an axis of this kind needs a range or an alphabet.
func (k Kind) takesItems() bool { return k == "" || k == Grid || k == TextGrid || k == Pairs }

// SizeOf gives the size of a value of some kind. A graph counts the vertices up to the last that has an edge.
func (k Kind) SizeOf(v eval.Value) int64 {
	items := v.Items()
	size := int64(len(items))
	switch {
	case k == Tree:
		return size + 1
	case k == Permutation || k == Pairs:
		return size
	case k == Graph:
		size = 1
	}
	for _, item := range items {
		switch {
		case item.Kind() == eval.KindStr:
			size = max(size, int64(len([]rune(item.Str()))))
		case !isSequence(item):
		case k == Grid:
			size = max(size, int64(len(item.Items())))
		case len(item.Items()) == 2 && item.Items()[1].Kind() == eval.KindInt:
			size = max(size, item.Items()[1].Int())
		}
	}
	return size
}

// Admits reports whether the edges of each graph stay within the count of vertices that comes before it.
func (t Term) Admits(values []eval.Value) bool {
	for i := 1; i < len(t); i++ {
		if t[i].Kind == Graph && values[i-1].Kind() == eval.KindInt && Graph.SizeOf(values[i]) > values[i-1].Int() {
			return false
		}
	}
	return true
}

// countOfKind counts the values of the axis, roughly if they are very many.
func (a Axis) countOfKind() (count float64) {
	low, high := a.Lengths.Low.Int64(), a.Lengths.At(a.Lengths.Count-1).Int()
	if a.Kind == Graph {
		return min(math.Exp2(float64(high*(high-1)/2)), math.MaxInt64)
	}
	for n := max(low, 1); n <= high && count < math.MaxInt64; n++ {
		switch a.Kind {
		case Permutation:
			count += math.Round(math.Gamma(float64(n + 1)))
		case Tree:
			count += math.Pow(float64(n), float64(max(n-2, 0))) // Cayley's formula
		case Pairs:
			count += math.Pow(float64(a.choices()), float64(2*n))
		default:
			for _, sides := range a.sidesOf(n) {
				count += math.Pow(float64(a.choices()), float64(sides[0]*sides[1]))
			}
		}
	}
	return min(count, math.MaxInt64)
}

// sidesOf lists the heights and the widths of the grids of some size.
func (a Axis) sidesOf(size int64) (sides [][2]int64) {
	for other := max(a.Lengths.Low.Int64(), 1); other < size; other++ {
		sides = append(sides, [2]int64{other, size}, [2]int64{size, other})
	}
	return append(sides, [2]int64{size, size})
}

// valuesOfKind goes through the values of the axis, from the smallest. Graphs start with the one that has no edge,
// whatever the least size, since their last vertices need have none.
func (a Axis) valuesOfKind(yield func(eval.Value) bool) {
	low, high := max(a.Lengths.Low.Int64(), 1), a.Lengths.At(a.Lengths.Count-1).Int()
	// count hands over what build makes of each list of so many digits. It reports whether more are wanted.
	count := func(length, base int64, build func(digits []int64) eval.Value) bool {
		digits := make([]int64, length)
		for more := true; more; more = advance(digits, base) {
			if !yield(build(digits)) {
				return false
			}
		}
		return true
	}
	if a.Kind == Graph {
		count(high*(high-1)/2, 2, graphOf)
		return
	}
	goOn := true
	for n := low; n <= high && goOn; n++ {
		switch a.Kind {
		case Permutation:
			goOn = eachPermutation(nil, n, yield)
		case Tree:
			goOn = count(max(n-2, 0), n, func(code []int64) eval.Value { return TreeOf(edgesOfCode(code, n)) })
		case Pairs:
			goOn = count(2*n, a.choices(), func(cells []int64) eval.Value { return a.GridOf(cells, 2) })
		default:
			for _, sides := range a.sidesOf(n) {
				goOn = goOn && count(sides[0]*sides[1], a.choices(), func(cells []int64) eval.Value {
					return a.GridOf(cells, sides[1])
				})
			}
		}
	}
}

// eachPermutation goes through those of 1 to n that have some beginning. It reports whether more are wanted.
func eachPermutation(beginning []int64, n int64, yield func(eval.Value) bool) bool {
	if int64(len(beginning)) == n {
		return yield(Ints(beginning, eval.Tuple))
	}
	for next := int64(1); next <= n; next++ {
		if !slices.Contains(beginning, next) && !eachPermutation(append(beginning, next), n, yield) {
			return false
		}
	}
	return true
}

// GridOf makes the grid whose cells have some indices, row by row.
func (a Axis) GridOf(cells []int64, width int64) eval.Value {
	var rows []eval.Value
	for row := range slices.Chunk(cells, int(width)) {
		rows = append(rows, a.Sequence(row))
	}
	return eval.Tuple(rows...)
}

// graphOf reads a digit for each pair of vertices. The last digits are for the first vertices: (2, 3), (1, 3), (1, 2).
func graphOf(digits []int64) eval.Value {
	var edges [][2]int64
	u, v := int64(1), int64(2)
	for _, digit := range slices.Backward(digits) {
		if digit == 1 {
			edges = append(edges, [2]int64{u, v})
		}
		u++
		if u == v {
			u, v = 1, v+1
		}
	}
	return GraphOf(edges)
}

// GraphOf sorts some edges, and makes a value of them.
func GraphOf(edges [][2]int64) eval.Value {
	slices.SortFunc(edges, func(a, b [2]int64) int { return slices.Compare(a[:], b[:]) })
	pairs := make([]eval.Value, len(edges))
	for i, edge := range edges {
		pairs[i] = Ints(edge[:], eval.Tuple)
	}
	return eval.Tuple(pairs...)
}

// edgesOfCode gives the tree on n vertices that has a Prüfer code. Here the vertices count from 0.
func edgesOfCode(code []int64, n int64) (edges [][2]int64) {
	pending := make([]int64, n) // how often each vertex is still to come in the code; -1 once it has left the tree
	for _, v := range code {
		pending[v]++
	}
	for _, v := range append(slices.Clone(code), n-1)[:n-1] {
		leaf := slices.Index(pending, 0)
		edges = append(edges, [2]int64{int64(leaf), v})
		pending[leaf]--
		pending[v]--
	}
	return edges
}

// TreeOf makes a value of a tree whose vertices count from 0. Its edges point away from the first vertex, and each
// comes after the one that leads to it.
func TreeOf(edges [][2]int64) eval.Value {
	neighbours := make([][]int64, len(edges)+1)
	for _, edge := range edges {
		neighbours[edge[0]] = append(neighbours[edge[0]], edge[1])
		neighbours[edge[1]] = append(neighbours[edge[1]], edge[0])
	}
	var pairs []eval.Value
	var descend func(v, parent int64)
	descend = func(v, parent int64) {
		for _, child := range slices.Sorted(slices.Values(neighbours[v])) {
			if child != parent {
				pairs = append(pairs, eval.Tuple(eval.Int(v+1), eval.Int(child+1)))
				descend(child, v)
			}
		}
	}
	descend(0, -1)
	return eval.Tuple(pairs...)
}
