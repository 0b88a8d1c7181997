package formula

import (
	"fmt"
	"slices"

	"github.com/grundy-dev/grundy/internal/maths/numbers"
)

// The operations that go along a list with some memory of what they have passed.

// Fold runs an accumulator along a list, from a starting value. The body gives its next value from two Fields: the
// accumulator, which is field 0, and the item, which is field 1.
func Fold(list, body, accumulator, item *Term, start int64) *Term {
	op := &Op{
		Cost:      3,
		python:    fmt.Sprintf("7 reduce(lambda $c: $b, $a, %d)", start),
		c:         fmt.Sprintf("7 folded($a, %d, $f)", start),
		nonlinear: true,
		folds:     true,
		number:    start,
	}
	return op.Of(list, body, commaChain([]*Term{accumulator, item}))
}

// Before makes the operation that takes the items before an index, from a List or a Text.
func Before(sort Sort) *Op {
	op := Op{Sort: sort, Cost: 1, python: "7 $a7[:$b]", c: "7 itemsBefore($a, $b)"}
	return derived(op, func(out, items, index []int64) []int64 { return append(out, items[:cut(items, index[0])]...) })
}

// From makes the operation that takes the items from an index on, from a List or a Text.
func From(sort Sort) *Op {
	op := Op{Sort: sort, Cost: 1, python: "7 $a7[$b:]", c: "7 itemsFrom($a, $b)"}
	return derived(op, func(out, items, index []int64) []int64 { return append(out, items[cut(items, index[0]):]...) })
}

// cut gives the place that an index in a Python slice stands for.
func cut(items []int64, index int64) int64 {
	if index < 0 {
		index += length(items)
	}
	return min(max(index, 0), length(items))
}

// The lists that a scan makes.
var (
	RunningMost  = running("max", func(a, b int64) int64 { return max(a, b) })
	RunningLeast = running("min", func(a, b int64) int64 { return min(a, b) })

	// Cancelled gives what is left of a List or a Text once equal neighbours have been struck out, again and again.
	// What it gives of a Text may only be counted.
	Cancelled = reworked(
		Op{Cost: 2, python: "7 cancel_pairs($a)", c: "7 cancelPairs($a)", sign: keepsSign, nonlinear: true},
		func(items []int64) []int64 {
			stack := items[:0]
			for _, n := range items {
				if len(stack) > 0 && stack[len(stack)-1] == n {
					stack = stack[:len(stack)-1]
				} else {
					stack = append(stack, n)
				}
			}
			return stack
		})

	// Shared gives the items that two lists have in common, each as often as both have it.
	Shared = derived(
		Op{
			Sort:      List,
			Cost:      1,
			Unordered: true,
			python:    "7 list((Counter($a*) & Counter($b*)).elements())",
			c:         "7 sharedItems($a, $b)",
		},
		appendShared)

	// Joined gives the items of one list, and then those of another.
	Joined = derived(
		Op{Sort: List, python: "7 (*$a7, *$b7)", c: "7 joined($a, $b)", sign: keepsSign},
		func(out, a, b []int64) []int64 { return append(append(out, a...), b...) })

	// Compressed gives the items of a list at whose places a second list is not 0.
	Compressed = derived(
		Op{Sort: List, python: "7 list(compress($a, $b))", c: "7 compressed($a, $b)", sign: keepsSign},
		func(out, items, flags []int64) []int64 {
			return appendKept(out, items[:min(len(items), len(flags))], flags)
		})

	// Cycles gives the lengths of the cycles of a permutation of 1 to n.
	Cycles = &Op{
		Sort:      List,
		Cost:      2,
		python:    "7 cycle_lengths($a)",
		c:         "7 cycleLengths($a)",
		sign:      neverNegative,
		nonlinear: true,
		derive:    appendCycles,
	}
)

func running(name string, better func(a, b int64) int64) *Op {
	op := Op{
		Cost:      2,
		python:    "7 list(accumulate($a, " + name + "))",
		c:         fmt.Sprintf("7 runningBest($a, %t)", name == "max"),
		sign:      keepsSign,
		nonlinear: true,
	}
	return reworked(op, func(items []int64) []int64 {
		for i := 1; i < len(items); i++ {
			items[i] = better(items[i-1], items[i])
		}
		return items
	})
}

func appendShared(out, a, b []int64) []int64 {
	a, b = sorted(slices.Clone(a)), sorted(slices.Clone(b))
	for len(a) > 0 && len(b) > 0 {
		switch {
		case a[0] < b[0]:
			a = a[1:]
		case a[0] > b[0]:
			b = b[1:]
		default:
			out = append(out, a[0])
			a, b = a[1:], b[1:]
		}
	}
	return out
}

func appendCycles(out, items, _ []int64) ([]int64, bool) {
	for i, n := range sorted(slices.Clone(items)) {
		if n != int64(i+1) {
			return out, false
		}
	}
	seen := make([]bool, len(items))
	for start := range items {
		steps := int64(0)
		for at := int64(start); !seen[at]; at = items[at] - 1 {
			seen[at] = true
			steps++
		}
		if steps > 0 {
			out = append(out, steps)
		}
	}
	return out, true
}

// The Ints that a scan makes of a list.
var (
	// LongestRise is the length of the longest subsequence that rises strictly.
	LongestRise = summary(
		Op{Cost: 3, python: "7 longest_rise($a)", c: "7 longestRise($a)", sign: neverNegative, nonlinear: true},
		func(items []int64) int64 {
			var ends []int64 // the least last item of a rise of each length
			for _, n := range items {
				at, _ := slices.BinarySearch(ends, n)
				if at == len(ends) {
					ends = append(ends, n)
				}
				ends[at] = n
			}
			return length(ends)
		})

	// Inversions counts the pairs of items that are out of order.
	Inversions = summary(
		Op{Cost: 2, python: "7 count_inversions($a)", c: "7 countInversions($a)", sign: neverNegative, nonlinear: true},
		func(items []int64) (count int64) {
			for i, n := range items {
				for _, earlier := range items[:i] {
					count += truth(earlier > n)
				}
			}
			return count
		})

	// ReachableSum gives the largest sum of some of a list's natural numbers that is at most an Int.
	ReachableSum = &Op{
		Cost:      3,
		python:    "7 best_subset_sum($a, $b)",
		c:         "7 bestSubsetSum($a, $b)",
		sign:      neverNegative,
		nonlinear: true,
		reduce:    reachableSum,
	}
)

func reachableSum(items []int64, limit int64) (int64, bool) {
	const largestLimit = 1 << 14
	if limit < 0 || limit > largestLimit || leastOrZero(items) < 0 {
		return 0, false
	}
	reached := make([]bool, limit+1)
	reached[0] = true
	for _, n := range items {
		for total := limit; total >= n; total-- {
			reached[total] = reached[total] || reached[total-n]
		}
	}
	for !reached[limit] {
		limit--
	}
	return limit, true
}

// Multiplicity makes the operation that counts how often a base divides an Int. For 0 it gives 0.
func Multiplicity(base int64) *Op {
	op := Op{
		Cost:      3,
		python:    fmt.Sprintf("7 times_divisible($a, %d)", base),
		c:         fmt.Sprintf("7 timesDivisible($a, %d)", base),
		nonlinear: true,
	}
	return unary(op, naturals, func(n int64) (times int64) {
		for ; n > 0 && n%base == 0; n /= base {
			times++
		}
		return times
	})
}

// DigitsIn makes the operation that counts an Int's digits in a base. For 0 it gives 0.
func DigitsIn(base int64) *Op {
	op := Op{
		Cost:      3,
		python:    fmt.Sprintf("7 digits_in_base($a, %d)", base),
		c:         fmt.Sprintf("7 digitsInBase($a, %d)", base),
		nonlinear: true,
	}
	return unary(op, naturals, func(n int64) (digits int64) {
		for ; n > 0; n /= base {
			digits++
		}
		return digits
	})
}

// LargestPrimeFactor gives 0 for a number that has none.
var LargestPrimeFactor = unary(
	Op{Cost: 4, python: "7 max(prime_factors($a), default=0)", c: "7 most(primeFactors($a))", nonlinear: true},
	factorable, func(n int64) int64 { return mostOrZero(numbers.PrimeFactors(nil, n)) })

// Passed makes the operation that counts those of some thresholds that an Int has reached.
func Passed(thresholds []int64) *Op {
	op := Op{
		Cost:   2 + listCost(thresholds),
		python: "7 sum($a5 >= $k for $k in " + pythonTuple(thresholds) + ")",
		c:      "7 countAtMost(items(" + commaSeparated(thresholds) + "), $a)",
		sign:   neverNegative,

		thresholds: thresholds,
	}
	return unary(op, allInts, func(n int64) (count int64) {
		for _, threshold := range thresholds {
			count += truth(n >= threshold)
		}
		return count
	})
}

// Thresholds gives those of a term whose operation is from Passed, and otherwise nil.
func (t *Term) Thresholds() []int64 { return t.Op.thresholds }
