package formula

import (
	"fmt"
	"slices"

	"github.com/grundy-dev/grundy/internal/maths/numbers"
)

// summary gives an operation its meaning: a function from a list to an int.
func summary(op Op, f func(items []int64) int64) *Op {
	op.reduce = func(items []int64, _ int64) (int64, bool) { return f(items), true }
	return &op
}

// nonEmptySummary is a summary that has no value for an empty list.
func nonEmptySummary(op Op, f func(items []int64) int64) *Op {
	op.reduce = func(items []int64, _ int64) (int64, bool) {
		if len(items) == 0 {
			return 0, false
		}
		return f(items), true
	}
	return &op
}

// listTest is a summary that is a Bool.
func listTest(op Op, holds func(items []int64) bool) *Op {
	op.Sort = Bool
	op.reduce = func(items []int64, _ int64) (int64, bool) { return truth(holds(items)), true }
	return &op
}

// The ways to sum a list up as an Int.
var (
	Length = summary(Op{Cost: 1, python: "7 len($a)", c: "7 size($a)", sign: neverNegative, noun: "length"}, length)
	Sum    = summary(Op{Cost: 1, python: "7 sum($a*)", c: "7 total($a)", sign: keepsSign, noun: "total"}, sum)
	NimSum = summary(Op{Cost: 1, python: "7 xor($a*)", c: "7 nimSum($a)", sign: keepsSign, noun: "nim_sum"}, nimSum)
	Mex    = summary(Op{Cost: 2, python: "7 mex($a*)", c: "7 mex($a)", sign: neverNegative, nonlinear: true}, mex)

	Least = nonEmptySummary(Op{Cost: 1, python: "7 min($a*)", c: "7 least($a)", sign: keepsSign}, slices.Min)
	Most  = nonEmptySummary(Op{Cost: 1, python: "7 max($a*)", c: "7 most($a)", sign: keepsSign}, slices.Max)

	LeastOrZero = summary(Op{Cost: 2, python: "7 min($a, default=0)", c: "7 least($a)", sign: keepsSign}, leastOrZero)
	MostOrZero  = summary(Op{Cost: 2, python: "7 max($a, default=0)", c: "7 most($a)", sign: keepsSign}, mostOrZero)

	CommonGcd = summary(
		Op{Cost: 2, python: "7 gcd(*$a7)", c: "7 commonGcd($a)", sign: neverNegative, nonlinear: true},
		commonGcd)

	// Misses counts the pairs of items that keep a list from being a palindrome.
	Misses = summary(
		Op{
			Cost:   3,
			python: "6 sum($p != $q for $p, $q in zip($a, $a7[::-1])) // 2",
			c:      "7 mirrorMisses($a)",
			sign:   neverNegative,
		},
		mirrorMisses)
)

func length(items []int64) int64 { return int64(len(items)) }

func sum(items []int64) (total int64) {
	for _, n := range items {
		total += n
	}
	return total
}

func nimSum(items []int64) (total int64) {
	for _, n := range items {
		total ^= n
	}
	return total
}

func mex(items []int64) (n int64) {
	for slices.Contains(items, n) {
		n++
	}
	return n
}

func leastOrZero(items []int64) int64 {
	if len(items) == 0 {
		return 0
	}
	return slices.Min(items)
}

func mostOrZero(items []int64) int64 {
	if len(items) == 0 {
		return 0
	}
	return slices.Max(items)
}

func commonGcd(items []int64) (gcd int64) {
	for _, n := range items {
		gcd = numbers.Gcd(gcd, n)
	}
	return gcd
}

func mirrorMisses(items []int64) (pairs int64) {
	for i, n := range items[:len(items)/2] {
		pairs += truth(n != items[len(items)-1-i])
	}
	return pairs
}

// The tests of a list.
var (
	// Any and All take a Map whose body is a Bool.
	Any = listTest(
		Op{Cost: 1, python: "7 any($a*)", c: "4 total($a) > 0"},
		func(items []int64) bool { return slices.Contains(items, 1) })

	All = listTest(
		Op{Cost: 1, python: "7 all($a*)", c: "4 countOf($a, 0) == 0"},
		func(items []int64) bool { return !slices.Contains(items, 0) })

	Palindrome = listTest(
		Op{Cost: 2, python: "4 $a7 == $a7[::-1]", c: "4 mirrorMisses($a) == 0"},
		func(items []int64) bool { return mirrorMisses(items) == 0 })

	IsSorted = listTest(
		Op{Cost: 3, python: "4 list($a) == sorted($a)", c: "4 least(gaps($a)) >= 0"},
		slices.IsSorted)
)

// The operations on a list and an Int.
var (
	CountOf = &Op{
		python: "7 $a7.count($b)",
		c:      "7 countOf($a, $b)",
		noun:   "count",
		sign:   neverNegative,
		reduce: func(items []int64, n int64) (int64, bool) { return countOf(items, n), true },
	}
	// IndexOf has no value if the list lacks the Int.
	IndexOf = &Op{
		Cost:   1,
		python: "7 $a7.index($b)",
		c:      "7 find($a, $b)",
		sign:   neverNegative,
		reduce: func(items []int64, n int64) (int64, bool) {
			place := slices.Index(items, n)
			return int64(place), place >= 0
		},
	}
	Holds = &Op{
		Sort:   Bool,
		Cost:   1,
		python: "4 $b5 in $a7",
		c:      "4 countOf($a, $b) > 0",
		reduce: func(items []int64, n int64) (int64, bool) { return truth(slices.Contains(items, n)), true },
	}
	lacks = &Op{
		Sort:   Bool,
		Cost:   1,
		python: "4 $b5 not in $a7",
		c:      "4 countOf($a, $b) == 0",
		reduce: func(items []int64, n int64) (int64, bool) { return truth(!slices.Contains(items, n)), true },
	}
	// At gives the item at an index, which counts from the end if it is negative.
	At = &Op{Cost: 1, python: "7 $a7[$b]", c: "7 at($a, $b)", reduce: itemAt}
)

func countOf(items []int64, sought int64) (count int64) {
	for _, n := range items {
		count += truth(n == sought)
	}
	return count
}

func itemAt(items []int64, i int64) (int64, bool) {
	if i < 0 {
		i += length(items)
	}
	if i < 0 || i >= length(items) {
		return 0, false
	}
	return items[i], true
}

// Columns makes the operation that writes a list's natural numbers in binary, one above the other, and gives the bits
// in whose column the count of ones is no multiple of base. For base 2 that is the nim-sum. It is 0 just for the losing
// positions of Moore's nim, in which a move takes from up to base - 1 heaps.
func Columns(base int64) *Op {
	const python = "7 sum(1 << $k for $k in range(max($a, default=0).bit_length()) " +
		"if sum($p >> $k & 1 for $p in $a) %% %d)"
	return &Op{
		Cost:      4,
		python:    fmt.Sprintf(python, base),
		c:         fmt.Sprintf("7 unevenColumns($a, %d)", base),
		sign:      neverNegative,
		nonlinear: true,
		reduce: func(items []int64, _ int64) (int64, bool) {
			return unevenColumns(items, base), leastOrZero(items) >= 0
		},
	}
}

func unevenColumns(items []int64, base int64) (columns int64) {
	largest := mostOrZero(items)
	for bit := int64(1); bit <= largest; bit *= 2 {
		var ones int64
		for _, n := range items {
			ones += truth(n&bit != 0)
		}
		if ones%base != 0 {
			columns |= bit
		}
	}
	return columns
}
