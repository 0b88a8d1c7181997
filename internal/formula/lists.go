package formula

import (
	"fmt"
	"slices"

	"github.com/grundy-dev/grundy/internal/maths/numbers"
)

func summary(op Op, f func(items []int64) int64) *Op {
	op.reduce = func(items []int64, _ int64) (int64, bool) { return f(items), true }
	return &op
}

// ofSome is a summary that an empty list does not have.
func ofSome(op Op, f func(items []int64) int64) *Op {
	op.reduce = func(items []int64, _ int64) (int64, bool) {
		if len(items) == 0 {
			return 0, false
		}
		return f(items), true
	}
	return &op
}

func fold(f func(a, b int64) int64) func([]int64) int64 {
	return func(items []int64) (result int64) {
		for _, n := range items {
			result = f(result, n)
		}
		return result
	}
}

func orZero(f func([]int64) int64) func([]int64) int64 {
	return func(items []int64) int64 {
		if len(items) == 0 {
			return 0
		}
		return f(items)
	}
}

func countOf(items []int64, sought int64) (count int64) {
	for _, n := range items {
		count += truth(n == sought)
	}
	return count
}

func mirrorMisses(items []int64) (count int64) {
	for i, n := range items {
		count += truth(n != items[len(items)-1-i])
	}
	return count / 2
}

// The ways to sum a list up.
var (
	Length      = summary(Op{Cost: 1, python: "7 len($a)", c: "7 size($a)", sign: neverNegative}, func(items []int64) int64 { return int64(len(items)) })
	Sum         = summary(Op{Cost: 1, python: "7 sum($a*)", c: "7 total($a)", sign: keepsSign}, fold(func(a, b int64) int64 { return a + b }))
	NimSum      = summary(Op{Cost: 1, python: "7 xor($a*)", c: "7 nimSum($a)", sign: keepsSign}, fold(func(a, b int64) int64 { return a ^ b }))
	Least       = ofSome(Op{Cost: 1, python: "7 min($a*)", c: "7 least($a)", sign: keepsSign}, slices.Min)
	Most        = ofSome(Op{Cost: 1, python: "7 max($a*)", c: "7 most($a)", sign: keepsSign}, slices.Max)
	LeastOrZero = summary(Op{Cost: 2, python: "7 min($a, default=0)", c: "7 least($a)", sign: keepsSign}, orZero(slices.Min))
	MostOrZero  = summary(Op{Cost: 2, python: "7 max($a, default=0)", c: "7 most($a)", sign: keepsSign}, orZero(slices.Max))
	CommonGcd   = summary(Op{Cost: 2, nonlinear: true, python: "7 gcd(*$a7)", c: "7 commonGcd($a)", sign: neverNegative}, fold(numbers.Gcd))
	Mex         = summary(Op{Cost: 2, nonlinear: true, python: "7 mex($a*)", c: "7 mex($a)", sign: neverNegative}, func(items []int64) (n int64) {
		for slices.Contains(items, n) {
			n++
		}
		return n
	})
	// Any and All take a Map whose body is a Bool.
	Any        = summary(Op{Sort: Bool, Cost: 1, python: "7 any($a*)", c: "4 total($a) > 0"}, func(items []int64) int64 { return truth(slices.Contains(items, 1)) })
	All        = summary(Op{Sort: Bool, Cost: 1, python: "7 all($a*)", c: "4 countOf($a, 0) == 0"}, func(items []int64) int64 { return truth(!slices.Contains(items, 0)) })
	Palindrome = summary(Op{Sort: Bool, Cost: 2, python: "4 $a7 == $a7[::-1]", c: "4 mirrorMisses($a) == 0"}, func(items []int64) int64 { return truth(mirrorMisses(items) == 0) })
	Misses     = summary(Op{Cost: 3, python: "6 sum($p != $q for $p, $q in zip($a, $a7[::-1])) // 2", c: "7 mirrorMisses($a)", sign: neverNegative}, mirrorMisses)
	IsSorted   = summary(Op{Sort: Bool, Cost: 3, python: "4 list($a) == sorted($a)", c: "4 least(gaps($a)) >= 0"}, func(items []int64) int64 { return truth(slices.IsSorted(items)) })

	// These take an Int too.
	CountOf = &Op{python: "7 $a7.count($b)", c: "7 countOf($a, $b)", sign: neverNegative, reduce: func(items []int64, n int64) (int64, bool) { return countOf(items, n), true }}
	IndexOf = &Op{Cost: 1, python: "7 $a7.index($b)", c: "7 find($a, $b)", sign: neverNegative, reduce: func(items []int64, n int64) (int64, bool) {
		return int64(slices.Index(items, n)), slices.Contains(items, n)
	}}
	Holds = &Op{Sort: Bool, Cost: 1, python: "4 $b5 in $a7", c: "4 countOf($a, $b) > 0", reduce: func(items []int64, n int64) (int64, bool) { return truth(slices.Contains(items, n)), true }}
	lacks = &Op{Sort: Bool, Cost: 1, python: "4 $b5 not in $a7", c: "4 countOf($a, $b) == 0", reduce: func(items []int64, n int64) (int64, bool) { return truth(!slices.Contains(items, n)), true }}
	// At counts from the end if the index is negative.
	At = &Op{Cost: 1, python: "7 $a7[$b]", c: "7 at($a, $b)", reduce: func(items []int64, i int64) (int64, bool) {
		if i += truth(i < 0) * int64(len(items)); i < 0 || i >= int64(len(items)) {
			return 0, false
		}
		return items[i], true
	}}
)

// Columns gives the bits in whose column the items' count of ones is no multiple of a number.
func Columns(base int64) *Op {
	python := fmt.Sprintf("7 sum(1 << $k for $k in range(max($a, default=0).bit_length()) if sum($p >> $k & 1 for $p in $a) %% %d)", base)
	return &Op{Cost: 4, nonlinear: true, python: python, c: fmt.Sprintf("7 unevenColumns($a, %d)", base), sign: neverNegative, reduce: func(items []int64, _ int64) (columns int64, ok bool) {
		for bit, top := int64(1), orZero(slices.Max)(items); bit <= top; bit *= 2 {
			ones := int64(0)
			for _, n := range items {
				ones += truth(n&bit != 0)
			}
			columns |= bit * truth(ones%base != 0)
		}
		return columns, orZero(slices.Min)(items) >= 0
	}}
}

// reworked makes a view that changes a copy of the list.
func reworked(op Op, change func(items []int64) []int64) *Op {
	op.Sort, op.view = List, func(out, items []int64) []int64 {
		start := len(out)
		out = append(out, items...)
		return append(out[:start], change(out[start:])...)
	}
	return &op
}

func sorted(items []int64) []int64   { slices.Sort(items); return items }
func distinct(items []int64) []int64 { return slices.Compact(sorted(items)) }

// runs overwrites a list with the lengths of those of its runs whose item passes a test.
func runs(items []int64, wanted func(int64) bool) []int64 {
	lengths := items[:0]
	for start, end := 0, 0; start < len(items); start = end {
		for end < len(items) && items[end] == items[start] {
			end++
		}
		if wanted(items[start]) {
			lengths = append(lengths, int64(end-start))
		}
	}
	return lengths
}

func always(int64) bool { return true }

func steps(items []int64) []int64 {
	for i := len(items) - 1; i > 0; i-- {
		items[i] -= items[i-1]
	}
	return items
}

// The lists that can be made from a list.
var (
	Sorted     = reworked(Op{Cost: 1, python: "7 sorted($a*)", c: "7 sorted($a)", sign: keepsSign}, sorted)
	Set        = reworked(Op{Cost: 1, Unordered: true, python: "7 set($a*)", c: "7 distinct($a)", sign: keepsSign}, distinct)
	SortedSet  = reworked(Op{Cost: 1, python: "7 sorted(set($a*))", c: "7 distinct($a)", sign: keepsSign}, distinct)
	Counts     = reworked(Op{Cost: 1, Unordered: true, nonlinear: true, python: "7 Counter($a*).values()", c: "7 runs(sorted($a))", sign: neverNegative}, func(items []int64) []int64 { return runs(sorted(items), always) })
	Runs       = reworked(Op{Cost: 2, nonlinear: true, python: "7 [len(list($q)) for _, $q in groupby($a)]", c: "7 runs($a)", sign: neverNegative}, func(items []int64) []int64 { return runs(items, always) })
	Gaps       = reworked(Op{Cost: 2, python: "7 [$q - $p for $p, $q in pairwise($a)]", c: "7 gaps($a)"}, func(items []int64) []int64 { return steps(items)[min(1, len(items)):] })
	Steps      = reworked(Op{Cost: 2, python: "7 [$q - $p for $p, $q in pairwise([0, *$a7])]", c: "7 steps($a)"}, steps)
	Accumulate = reworked(Op{Cost: 3, nonlinear: true, python: "7 list(accumulate($a))", c: "7 prefixSums($a)", sign: keepsSign}, func(items []int64) []int64 {
		for i := 1; i < len(items); i++ {
			items[i] += items[i-1]
		}
		return items
	})
)

// Slices are the parts of a List or a Text that a formula may take.
func Slices(sort Sort) (ops []*Op) {
	for _, s := range []struct {
		cost      int
		python, c string
		bounds    func(n int) (start, stop, step int)
	}{
		{1, "::2", "0, size($a), 2", func(n int) (int, int, int) { return 0, n, 2 }},
		{1, "1::2", "1, size($a), 2", func(n int) (int, int, int) { return 1, n, 2 }},
		{1, "::-2", "size($a) - 1, -1, -2", func(n int) (int, int, int) { return n - 1, -1, -2 }},
		{2, "-2::-2", "size($a) - 2, -1, -2", func(n int) (int, int, int) { return n - 2, -1, -2 }},
		{1, "1:", "1, size($a), 1", func(n int) (int, int, int) { return 1, n, 1 }},
		{1, ":-1", "0, size($a) - 1, 1", func(n int) (int, int, int) { return 0, n - 1, 1 }},
		{2, "::-1", "size($a) - 1, -1, -1", func(n int) (int, int, int) { return n - 1, -1, -1 }},
		{2, ":len($a) // 2", "0, size($a) / 2, 1", func(n int) (int, int, int) { return 0, n / 2, 1 }},
		{2, "len($a) // 2:", "size($a) / 2, size($a), 1", func(n int) (int, int, int) { return n / 2, n, 1 }},
	} {
		ops = append(ops, &Op{Sort: sort, Cost: s.cost, python: "7 $a7[" + s.python + "]", c: "7 slice($a, " + s.c + ")", sign: keepsSign, view: func(out, items []int64) []int64 {
			for i, stop, step := s.bounds(len(items)); (stop-i)*step > 0; i += step {
				out = append(out, items[i])
			}
			return out
		}})
	}
	return ops
}

// The comprehensions. Each takes a list, a body and an Element.
var (
	Map    = &Op{Sort: List, python: "7 [$b for $x]", c: "7 mapped($a, $f)", each: func(out, _, body []int64) []int64 { return append(out, body...) }}
	Filter = &Op{Sort: List, Cost: 1, python: "7 [$c for $x if $b1]", c: "7 kept($a, $f)", each: func(out, items, body []int64) []int64 {
		for i, n := range items {
			if body[i] != 0 {
				out = append(out, n)
			}
		}
		return out
	}}
	// TakeWhile has no Index in its body.
	TakeWhile = &Op{Sort: List, Cost: 1, nonlinear: true, python: "7 list(takewhile(lambda $c: $b, $a))", c: "7 leading($a, $f)", each: func(out, items, body []int64) []int64 {
		for i := 0; i < len(items) && body[i] != 0; i++ {
			out = append(out, items[i])
		}
		return out
	}}
)

var (
	tuple    = &Op{Sort: List, python: "7 ($a)", c: "7 items($a)", sign: keepsSign}
	link     = &Op{python: "0 $a, $b", sign: keepsSign}
	lastLink = &Op{python: "0 $a", sign: keepsSign}
)

func chained(items []*Term) *Term {
	chain := lastLink.Of(items[len(items)-1])
	for _, item := range slices.Backward(items[:len(items)-1]) {
		chain = link.Of(item, chain)
	}
	return chain
}

// Tuple makes a List of two or more Ints.
func Tuple(items ...*Term) *Term { return tuple.Of(chained(items)).Costing(2) }

// Ordered reports whether a list can be indexed and sliced.
func (t *Term) Ordered() bool { return !t.Op.Unordered }
