package study

import (
	"math/rand/v2"
	"slices"

	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/rules/input"
	"github.com/grundy-dev/grundy/internal/rules/shape"
)

// habits are what all the positions that the rules accept have in common. A point that is drawn at random is brought
// into line with them, since the rules would refuse nearly all others.
type habits struct {
	order    order // of the ints, if there is nothing else
	lists    []int // the axes that are lists or strings
	ties     []tie
	distinct []bool // for each axis: its items differ from each other
	rising   []bool // for each axis: its items are sorted
	decimal  bool   // the rules read the digits of numbers, so round ones must be drawn too
}

// tie says that the length of a list or a string, or an int, is always the size of another axis plus some offset.
type tie struct {
	axis, to int
	offset   int64
}

// measureOf gives an int itself, and how many items anything else has.
func measureOf(v eval.Value) int64 {
	switch {
	case v.Kind() == eval.KindInt:
		return v.Int()
	case isSequence(v):
		return int64(len(v.Items()))
	}
	return int64(lengthOf(v))
}

// tiesOf ties each list to the first axis that has kept step with it, and each int to such a list.
func (st *Study) tiesOf(within []record) (ties []tie) {
	axes := st.Domain.Axes
	isFree := func(axis input.Axis) bool {
		return axis.Lengths != nil && (axis.Kind == "" || axis.Kind == input.Permutation)
	}
	for i, axis := range axes {
		for to, other := range axes {
			// A list follows an earlier list, a tree, a grid, or a graph's count of vertices.
			leadsGraph := to+1 < len(axes) && axes[to+1].Kind == input.Graph
			leadsList := leadsGraph || other.Lengths != nil && (to < i || !isFree(other))
			isTied := func(t tie) bool { return t.axis == i || t.axis == to || t.to == i }
			mayFollow := isFree(axis) && leadsList || axis.IsInts() && other.Lengths != nil
			if i == to || !mayFollow || slices.ContainsFunc(ties, isTied) {
				continue
			}
			offsetAt := func(r record) int64 { return measureOf(r.Point[i]) - measureOf(r.Point[to]) }
			offset := offsetAt(within[0])
			if !slices.ContainsFunc(within, func(r record) bool { return offsetAt(r) != offset }) {
				ties = append(ties, tie{axis: i, to: to, offset: offset})
			}
		}
	}
	return ties
}

// habitsOf looks for them only if the rules have refused some points.
func (st *Study) habitsOf(within []record) habits {
	axes := st.Domain.Axes
	h := habits{order: st.requiredOrder(within), distinct: make([]bool, len(axes)), rising: make([]bool, len(axes))}
	h.decimal = readsDigits(st.Session.Rules.Syntax())
	if st.isListed() || float64(len(within)) >= st.Domain.Size() {
		return h
	}
	always := func(holds func(point) bool) bool {
		return !slices.ContainsFunc(within, func(r record) bool { return !holds(r.Point) })
	}
	for i, axis := range axes {
		if axis.Lengths == nil || axis.Kind != "" && axis.Kind != input.Permutation {
			continue
		}
		h.lists = append(h.lists, i)
		if isPlainList(axis) && !always(func(p point) bool { return lengthOf(p[i]) < 2 }) {
			h.distinct[i] = always(func(p point) bool { return len(distinctItems(p[i].Items())) == lengthOf(p[i]) })
			h.rising[i] = always(func(p point) bool { return slices.IsSortedFunc(p[i].Items(), shape.Compare) })
		}
	}
	h.ties = st.tiesOf(within)
	return h
}

func distinctItems(items []eval.Value) []eval.Value {
	return slices.Compact(slices.SortedFunc(slices.Values(items), shape.Compare))
}

// draw gives a point of a box that keeps to the habits, or nil if it fails to.
func (h habits) draw(chance *rand.Rand, b box, d direction, settings int) point {
	p := b.draw(chance, d.lengths)
	if h.order != anyOrder {
		slices.SortFunc(p[settings:], h.order.compare)
		if !b.contains(p) { // sorting has moved a number to an axis that is too short for it
			return nil
		}
	}
	for i, axis := range b {
		if d.repeats && isPlainList(axis) {
			p[i] = withRepeats(chance, p[i])
		}
		if d.repeats && axis.Kind == input.Tree && chance.IntN(2) == 0 {
			p[i] = drawHubs(chance, int(input.Tree.SizeOf(p[i])))
		}
		if h.decimal && isPlainList(axis) && chance.IntN(2) == 0 {
			p[i] = withZeros(chance, p[i])
		}
	}
	for _, t := range h.ties {
		size := measureOf(p[t.to]) + t.offset
		switch {
		case b[t.axis].IsInts():
			p[t.axis] = eval.Int(size)
		case t.offset == 0 && b[t.to].Kind == input.Permutation || t.offset == 0 && isPlainList(b[t.to]):
			p[t.axis] = drawPartner(chance, b[t.axis], p[t.to])
		default:
			p[t.axis] = drawSequence(chance, b[t.axis], max(size, 0))
		}
	}
	for _, i := range h.lists {
		if h.distinct[i] {
			p[i] = drawDistinct(chance, b[i].Items, lengthOf(p[i]))
		}
		if h.rising[i] {
			p[i] = eval.Tuple(slices.SortedFunc(slices.Values(p[i].Items()), shape.Compare)...)
		}
	}
	return p
}

// withRepeats makes the items of a list all equal to its first, but for a few that equal its last.
func withRepeats(chance *rand.Rand, list eval.Value) eval.Value {
	items := slices.Clone(list.Items())
	others := 0
	if chance.IntN(2) == 0 {
		others = chance.IntN(len(items)/2 + 1)
	}
	for rank, i := range chance.Perm(len(items)) {
		items[i] = list.Items()[0]
		if rank < others {
			items[i] = list.Items()[len(items)-1]
		}
	}
	return eval.Tuple(items...)
}

// withZeros appends up to two zeros to each item of a list.
func withZeros(chance *rand.Rand, list eval.Value) eval.Value {
	factors := []int64{1, 1, 10, 10, 100}
	items := slices.Clone(list.Items())
	for i, item := range items {
		if item.Kind() == eval.KindInt && item.Int() < largestItem {
			items[i] = eval.Int(item.Int() * factors[chance.IntN(len(factors))])
		}
	}
	return eval.Tuple(items...)
}

// drawPartner gives a list or a string as long as another. A permutation is now and then the other, or its reverse.
func drawPartner(chance *rand.Rand, axis input.Axis, other eval.Value) eval.Value {
	const oneAlikeIn = 6
	if axis.Kind != input.Permutation || !isSequence(other) || chance.IntN(oneAlikeIn) > 0 {
		return drawSequence(chance, axis, int64(lengthOf(other)))
	}
	// The ranks of a permutation's items are those items, and the ranks of any other list are a permutation too.
	places := make([]int64, lengthOf(other))
	for i := range places {
		places[i] = int64(i)
	}
	slices.SortStableFunc(places, func(i, j int64) int { return shape.Compare(other.Items()[i], other.Items()[j]) })
	ranks := make([]int64, len(places))
	for rank, place := range places {
		ranks[place] = int64(rank + 1)
	}
	if chance.IntN(2) == 0 {
		slices.Reverse(ranks)
	}
	return input.Ints(ranks, eval.Tuple)
}

// drawDistinct gives a list of different items. It goes past the end of their range if that is too short.
func drawDistinct(chance *rand.Rand, r *input.Range, length int) eval.Value {
	const spare = 3
	choices := max(r.Count, int64(length+spare))
	var items []eval.Value
	for len(items) < length {
		if item := r.At(chance.Int64N(choices)); !slices.Contains(items, item) {
			items = append(items, item)
		}
	}
	return eval.Tuple(items...)
}

// solvedBox gives the least box that holds some positions, and has the lower ends of the ranges. It is smaller than the
// ranges if those were too hard to solve. Larger positions are then sought from there.
func (st *Study) solvedBox(within []record) box {
	return st.box().resized(func(i int, old extent) extent {
		axis := st.Domain.Axes[i]
		solved := extent{items: old.items}
		if axis.IsInts() && axis.Items.Low.IsInt64() && i >= st.Domain.Sweeps {
			solved.items = 0
		}
		for _, r := range within {
			if axis.Lengths != nil {
				solved.lengths = max(solved.lengths, sizeOnAxis(axis, r.Point[i])-axis.Lengths.Low.Int64()+1)
			} else if solved.items < old.items && r.Point[i].Kind() == eval.KindInt {
				solved.items = max(solved.items, r.Point[i].Int()-axis.Items.Low.Int64()+1)
			}
		}
		const fewest = 2 // a range of one value could not grow again
		return extent{items: max(solved.items, fewest), lengths: max(solved.lengths, fewest)}
	})
}
