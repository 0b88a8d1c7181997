package study

import (
	"math/rand/v2"
	"slices"

	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/rules/input"
)

// editor makes small random changes to points. It knows nothing of what start asks for. But its edits are of many
// sorts, so that for nearly any condition some of them keep it.
type editor struct{ chance *rand.Rand }

func (e editor) oneIn(n int) bool { return e.chance.IntN(n) == 0 }

func pickFrom[T any](chance *rand.Rand, choices []T) T { return choices[chance.IntN(len(choices))] }

// edit gives a point that is near another. New numbers and letters come from a box, which the result may leave.
func (e editor) edit(b box, p point) point {
	const changes, lengthens, shortens, raises, sorts = 4, 8, 9, 10, 11
	p = slices.Clone(p)
	switch sort := e.chance.IntN(sorts); {
	case sort < changes:
		e.changeAxes(b, p, 0)
	case sort < lengthens:
		for range 1 + e.chance.IntN(2) { // twice keeps the parity of a length
			e.lengthenAll(b, p)
		}
	case sort < shortens:
		for range 1 + e.chance.IntN(2) {
			e.shortenAll(b, p)
		}
	case sort < raises:
		e.moveNumbers(b, p)
	default:
		e.changeAxes(b, p, 0)
		e.changeAxes(b, p, 0)
	}
	return p
}

// changeAxes changes one or two axes, other than the first few, which are settings.
func (e editor) changeAxes(b box, p point, settings int) {
	for range 1 + e.chance.IntN(2) {
		axis := settings + e.chance.IntN(len(b)-settings)
		p[axis] = e.changed(b[axis], p[axis])
	}
}

// lengthenAll adds an item to each list at one place, a vertex to each tree or graph, and a line to each grid.
func (e editor) lengthenAll(b box, p point) {
	const oneSkippedIn = 8
	place := 1.0 // as a share of the length
	if e.oneIn(2) {
		place = e.chance.Float64()
	}
	for i, axis := range b {
		switch {
		case axis.Lengths == nil && e.oneIn(2):
			p[i] = e.changed(axis, p[i])
		case axis.Lengths == nil || e.oneIn(oneSkippedIn):
		case axis.Kind == input.Graph && i > 0 && b[i-1].IsInts():
			p[i-1] = eval.Int(max(p[i-1].Int(), input.Graph.SizeOf(p[i])) + 1)
			p[i] = e.withEdgeToggled(p[i], p[i-1].Int())
		default:
			p[i] = e.lengthened(axis, p[i], int(place*float64(len(itemsOf(p[i])))))
		}
	}
}

// shortenAll takes the last item from each list and string, or else the first.
func (e editor) shortenAll(b box, p point) {
	takesFirst := e.oneIn(2)
	for i, axis := range b {
		if axis.Lengths == nil || axis.Kind != "" && axis.Kind != input.Pairs || lengthOf(p[i]) == 0 {
			continue
		}
		if items := itemsOf(p[i]); takesFirst {
			p[i] = withItems(p[i], items[1:])
		} else {
			p[i] = withItems(p[i], items[:len(items)-1])
		}
	}
}

// moveNumbers adds a little to all the numbers of most axes, or takes a little from them, or multiplies them.
func (e editor) moveNumbers(b box, p point) {
	const oneSkippedIn = 4
	factor, added := int64(1), pickFrom(e.chance, []int64{-2, -1, 1, 1, 2, 3})
	if e.oneIn(2) {
		factor, added = 2+e.chance.Int64N(2), 0
	}
	for i, axis := range b {
		if axis.Items != nil && !e.oneIn(oneSkippedIn) {
			p[i] = mapNumbers(p[i], func(n int64) int64 { return n*factor + added })
		}
	}
}

// mapNumbers changes an int, or each number of a list or a grid. It leaves those that might overflow.
func mapNumbers(v eval.Value, change func(int64) int64) eval.Value {
	switch {
	case v.Kind() == eval.KindInt && -largestItem < v.Int() && v.Int() < largestItem:
		return eval.Int(change(v.Int()))
	case isSequence(v):
		items := slices.Clone(v.Items())
		for i, item := range items {
			items[i] = mapNumbers(item, change)
		}
		return eval.Tuple(items...)
	}
	return v
}

// numbersOf lists those of an int, a list or a grid.
func numbersOf(v eval.Value) (numbers []int64) {
	mapNumbers(v, func(n int64) int64 {
		numbers = append(numbers, n)
		return n
	})
	return numbers
}

// repaired gives an edited point back some of what it had before: that a list is sorted or has some sum, and that an
// int is a length, a sum or a greatest item.
func (e editor) repaired(b box, before, after point) point {
	p := slices.Clone(after)
	for i, axis := range b {
		if axis.Lengths != nil && (axis.Kind == "" || axis.Kind == input.Pairs) {
			p[i] = e.sortedAsBefore(before[i], p[i])
		}
		if isPlainList(axis) && e.oneIn(3) {
			p[i] = e.withSum(p[i], sumOf(numbersOf(before[i])))
		}
	}
	for i, axis := range b {
		if axis.IsInts() && before[i].Kind() == eval.KindInt {
			p[i] = e.keptInStep(before, p, i)
		}
	}
	return p
}

func (e editor) sortedAsBefore(before, after eval.Value) eval.Value {
	for _, o := range []order{rising, falling} {
		if slices.IsSortedFunc(itemsOf(before), o.compare) {
			return withItems(after, slices.SortedFunc(slices.Values(itemsOf(after)), o.compare))
		}
	}
	return after
}

// withSum changes one item of a list so that all add up to some sum.
func (e editor) withSum(list eval.Value, sum int64) eval.Value {
	numbers := numbersOf(list)
	if len(numbers) == 0 {
		return list
	}
	numbers[e.chance.IntN(len(numbers))] += sum - sumOf(numbers)
	return input.Ints(numbers, eval.Tuple)
}

func sumOf(numbers []int64) (sum int64) {
	for _, n := range numbers {
		sum += n
	}
	return sum
}

// keptInStep moves an int by as much as an edit has moved some measure of the other axes. It prefers a measure that the
// int was equal to.
func (e editor) keptInStep(before, after point, axis int) eval.Value {
	old, now := measuresBeside(before, axis), measuresBeside(after, axis)
	n := before[axis].Int()
	var equal, moved []int64
	for m := range min(len(old), len(now)) {
		if old[m] == n {
			equal = append(equal, now[m])
		}
		if old[m] != now[m] {
			moved = append(moved, n+now[m]-old[m])
		}
	}
	switch {
	case equal != nil && !e.oneIn(4):
		return eval.Int(pickFrom(e.chance, equal))
	case moved != nil && e.oneIn(2):
		return eval.Int(pickFrom(e.chance, moved))
	}
	return after[axis]
}

// measuresBeside lists the numbers that an int may be bound to: the other ints, with their sum and their product, and
// the length, the half length, the width, the sum and the greatest item of each list.
func measuresBeside(p point, axis int) (measures []int64) {
	sum, product := int64(0), int64(1)
	for i, v := range p {
		switch {
		case i == axis || v.IsAbsent():
		case v.Kind() == eval.KindInt:
			measures = append(measures, v.Int())
			sum += v.Int()
			product *= v.Int()
		default:
			items, numbers := itemsOf(v), numbersOf(v)
			length, width := int64(len(items)), int64(0)
			if length > 0 {
				width = int64(lengthOf(items[0]))
			}
			measures = append(measures, length, length/2, width, sumOf(numbers), slices.Max(append(numbers, 0)))
		}
	}
	return append(measures, sum, product)
}

// itemsOf gives a copy of the items of a list, or the letters of a string. Any other value has none.
func itemsOf(v eval.Value) (items []eval.Value) {
	if isSequence(v) {
		return slices.Clone(v.Items())
	}
	if v.Kind() == eval.KindStr {
		for _, letter := range v.Str() {
			items = append(items, eval.Str(string(letter)))
		}
	}
	return items
}

// withItems makes a list of some items, or a string if another value is one.
func withItems(like eval.Value, items []eval.Value) eval.Value {
	if like.Kind() != eval.KindStr {
		return eval.Tuple(items...)
	}
	var text []byte
	for _, letter := range items {
		text = append(text, letter.Str()...)
	}
	return eval.Str(string(text))
}
