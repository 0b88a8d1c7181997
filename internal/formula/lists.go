package formula

import "slices"

// reworked gives an operation its meaning: a function from a list to a list. The function is handed a copy, which it
// may overwrite with its result.
func reworked(op Op, change func(items []int64) []int64) *Op {
	op.Sort = List
	op.view = func(out, items []int64) []int64 {
		start := len(out)
		out = append(out, items...)
		changed := change(out[start:])
		return append(out[:start], changed...)
	}
	return &op
}

// The lists that can be made from a list. An Unordered one is held in sorted order, or in that of its sorted source.
var (
	Sorted = reworked(
		Op{Cost: 1, python: "7 sorted($a*)", c: "7 sorted($a)", sign: keepsSign, noun: "ordered"},
		sorted)

	Set = reworked(
		Op{Cost: 1, python: "7 set($a*)", c: "7 distinct($a)", sign: keepsSign, Unordered: true},
		distinct)

	SortedSet = reworked(
		Op{Cost: 1, python: "7 sorted(set($a*))", c: "7 distinct($a)", sign: keepsSign},
		distinct)

	// Counts says how often each distinct item occurs.
	Counts = reworked(
		Op{
			Cost:      1,
			python:    "7 Counter($a*).values()",
			c:         "7 runs(sorted($a))",
			sign:      neverNegative,
			Unordered: true,
			nonlinear: true,
		},
		func(items []int64) []int64 { return runLengths(sorted(items), anyItem) })

	// Frequencies says how often each number occurs, from 0 to one more than the list's length. So at least two do not.
	Frequencies = derived(
		Op{Sort: List, Cost: 2, python: "7 count_each($a)", c: "7 countEach($a)", sign: neverNegative},
		func(out, items, _ []int64) []int64 {
			for n := range length(items) + 2 {
				out = append(out, countOf(items, n))
			}
			return out
		})

	// Runs gives the lengths of the runs of equal items.
	Runs = reworked(
		Op{
			Cost:      2,
			python:    "7 [len(list($q)) for _, $q in groupby($a)]",
			c:         "7 runs($a)",
			noun:      "lengths",
			sign:      neverNegative,
			nonlinear: true,
		},
		func(items []int64) []int64 { return runLengths(items, anyItem) })

	// Gaps gives the differences between neighbours.
	Gaps = reworked(
		Op{Cost: 2, python: "7 [$q - $p for $p, $q in pairwise($a)]", c: "7 gaps($a)", noun: "differences"},
		gaps)

	// Steps gives the first item, and then the gaps.
	Steps = reworked(
		Op{Cost: 2, python: "7 [$q - $p for $p, $q in pairwise([0, *$a7])]", c: "7 steps($a)", noun: "differences"},
		steps)

	Accumulate = reworked(
		Op{Cost: 3, python: "7 list(accumulate($a))", c: "7 prefixSums($a)", sign: keepsSign, nonlinear: true},
		prefixSums)
)

func sorted(items []int64) []int64 {
	slices.Sort(items)
	return items
}

func distinct(items []int64) []int64 { return slices.Compact(sorted(items)) }

// runLengths overwrites a list with the lengths of those of its runs whose item is wanted. A run has at least one
// item, so its length never overwrites an item that is still to be read.
func runLengths(items []int64, wanted func(int64) bool) []int64 {
	lengths := items[:0]
	for start := 0; start < len(items); {
		end := start + 1
		for end < len(items) && items[end] == items[start] {
			end++
		}
		if wanted(items[start]) {
			lengths = append(lengths, int64(end-start))
		}
		start = end
	}
	return lengths
}

func anyItem(int64) bool { return true }

func steps(items []int64) []int64 {
	for i := len(items) - 1; i > 0; i-- {
		items[i] -= items[i-1]
	}
	return items
}

func gaps(items []int64) []int64 {
	if len(items) == 0 {
		return items
	}
	return steps(items)[1:]
}

func prefixSums(items []int64) []int64 {
	for i := 1; i < len(items); i++ {
		items[i] += items[i-1]
	}
	return items
}

// slicing is one way to take a part of a List or a Text.
type slicing struct {
	cost   int
	python string                // what stands between the brackets
	c      string                // start, stop and step
	bounds func(size int) bounds // the same
}

// bounds are the places from start, by step, that come before stop. Here -1 is the place before the first.
type bounds struct{ start, stop, step int }

var (
	evenPlaces  = slicing{1, "::2", "0, size($a), 2", func(n int) bounds { return bounds{0, n, 2} }}
	oddPlaces   = slicing{1, "1::2", "1, size($a), 2", func(n int) bounds { return bounds{1, n, 2} }}
	evenFromEnd = slicing{1, "::-2", "size($a) - 1, -1, -2", func(n int) bounds { return bounds{n - 1, -1, -2} }}
	oddFromEnd  = slicing{2, "-2::-2", "size($a) - 2, -1, -2", func(n int) bounds { return bounds{n - 2, -1, -2} }}
	allButFirst = slicing{1, "1:", "1, size($a), 1", func(n int) bounds { return bounds{1, n, 1} }}
	allButLast  = slicing{1, ":-1", "0, size($a) - 1, 1", func(n int) bounds { return bounds{0, n - 1, 1} }}
	allButEnds  = slicing{2, "1:-1", "1, size($a) - 1, 1", func(n int) bounds { return bounds{1, n - 1, 1} }}
	backwards   = slicing{2, "::-1", "size($a) - 1, -1, -1", func(n int) bounds { return bounds{n - 1, -1, -1} }}
	firstHalf   = slicing{2, ":len($a) // 2", "0, size($a) / 2, 1", func(n int) bounds { return bounds{0, n / 2, 1} }}
	secondHalf  = slicing{
		2, "len($a) // 2:", "size($a) / 2, size($a), 1", func(n int) bounds { return bounds{n / 2, n, 1} },
	}
)

// op makes the operation that takes the part from a list of some sort.
func (s slicing) op(sort Sort) *Op {
	return &Op{
		Sort:   sort,
		Cost:   s.cost,
		python: "7 $a7[" + s.python + "]",
		c:      "7 slice($a, " + s.c + ")",
		sign:   keepsSign,
		view: func(out, items []int64) []int64 {
			b := s.bounds(len(items))
			// The product is positive while stop lies ahead, whichever way the step goes.
			for i := b.start; (b.stop-i)*b.step > 0; i += b.step {
				out = append(out, items[i])
			}
			return out
		},
	}
}

// Slices are the parts of a List or a Text that a formula may take.
func Slices(sort Sort) (ops []*Op) {
	for _, s := range []slicing{
		evenPlaces, oddPlaces, evenFromEnd, oddFromEnd, allButFirst, allButLast, backwards, firstHalf, secondHalf,
	} {
		ops = append(ops, s.op(sort))
	}
	return ops
}

// Reversed gives a List or a Text from its last item to its first.
func Reversed(t *Term) *Term { return backwards.op(t.Sort()).Of(t) }

// Inner gives a List or a Text without its first item and its last.
func Inner(t *Term) *Term { return allButEnds.op(t.Sort()).Of(t) }

// TextHalves gives the first half of a Text, and the second.
func TextHalves(t *Term) (first, second *Term) {
	return firstHalf.op(Text).Of(t), secondHalf.op(Text).Of(t)
}

// Halves are the pairs of slices that divide a List between them.
func Halves() [][2]*Op {
	return [][2]*Op{
		{evenPlaces.op(List), oddPlaces.op(List)},
		{evenFromEnd.op(List), oddFromEnd.op(List)},
		{firstHalf.op(List), secondHalf.op(List)},
	}
}

// The comprehensions. Each takes a list, a body and an Element.
var (
	// Map gives the body's value at each item.
	Map = &Op{Sort: List, python: "7 [$b for $x]", c: "7 mapped($a, $f)", each: appendMapped}
	// Filter gives the items at which the body is true.
	Filter = &Op{Sort: List, Cost: 1, python: "7 [$c for $x if $b1]", c: "7 kept($a, $f)", each: appendKept}
	// TakeWhile gives the items before the first at which the body is false. The body may have no Index.
	TakeWhile = &Op{
		Sort:      List,
		Cost:      1,
		python:    "7 list(takewhile(lambda $c: $b, $a))",
		c:         "7 leading($a, $f)",
		nonlinear: true,
		each:      appendLeading,
	}
	// Places gives the places at which the body is true. The body may have no Index.
	Places = &Op{
		Sort:      List,
		Cost:      1,
		python:    "7 [$k for $k, $c in enumerate($a) if $b1]",
		c:         "7 placesOf(mapped($a, $f), 1)",
		sign:      neverNegative,
		nonlinear: true,
		each:      appendPlaces,
	}
	// Stretches gives the lengths of the runs of items at which the body is true. The body may have no Index.
	Stretches = &Op{
		Sort:      List,
		Cost:      2,
		python:    "7 [len(list($q)) for $p, $q in groupby($a, lambda $c: $b) if $p]",
		c:         "7 runsOf(mapped($a, $f), 1)",
		sign:      neverNegative,
		nonlinear: true,
		each:      appendStretches,
	}
)

func appendPlaces(out, _, body []int64) []int64 {
	for i, holds := range body {
		if holds != 0 {
			out = append(out, int64(i))
		}
	}
	return out
}

func appendStretches(out, _, body []int64) []int64 {
	for i, holds := range body {
		if holds == 0 {
			continue
		}
		if i == 0 || body[i-1] == 0 {
			out = append(out, 0)
		}
		out[len(out)-1]++
	}
	return out
}

func appendMapped(out, _, body []int64) []int64 { return append(out, body...) }

func appendKept(out, items, body []int64) []int64 {
	for i, n := range items {
		if body[i] != 0 {
			out = append(out, n)
		}
	}
	return out
}

func appendLeading(out, items, body []int64) []int64 {
	for i, n := range items {
		if body[i] == 0 {
			break
		}
		out = append(out, n)
	}
	return out
}

// A term has at most three operands, so a list that is written out holds its items in a chain:
//
//	(x, y, z)  is  tuple(link(x, link(y, lastLink(z))))
//
// Frame.literal evaluates it.
var (
	tuple     = &Op{Sort: List, python: "7 ($a)", c: "7 items($a)", sign: keepsSign}
	bracketed = &Op{Sort: List, python: "7 [$a]", c: "7 items($a)"} // which may have a single item
	link      = &Op{python: "0 $a, $b", sign: keepsSign}
	lastLink  = &Op{python: "0 $a", sign: keepsSign}
)

func commaChain(items []*Term) *Term {
	if len(items) == 1 {
		return lastLink.Of(items[0])
	}
	return link.Of(items[0], commaChain(items[1:]))
}

// Tuple makes a List of two or more Ints. Its cost does not grow with their number.
func Tuple(items ...*Term) *Term {
	const tupleCost = 2
	return tuple.Of(commaChain(items)).Costing(tupleCost)
}
