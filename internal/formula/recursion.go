package formula

import (
	"fmt"
	"slices"
)

// The value of a number may follow from that of its half, and the value of a pair from that of the next pair in
// Euclid's algorithm. Such a recursion is a fold along the numbers that it meets, from the last.

var (
	// Quotients lists the positive numbers n, n // k, n // k // k and so on, from the least. k must be at least 2.
	Quotients = &Op{
		Sort:      List,
		Cost:      1,
		python:    "7 repeated_quotients($a, $b)",
		c:         "7 repeatedQuotients($a, $b)",
		sign:      neverNegative,
		nonlinear: true,
		derive:    appendQuotients,
	}

	// EuclidPairs has a row for each step of Euclid's algorithm, from the last: the smaller number and the larger.
	EuclidPairs = derived(Op{Sort: Table, Cost: 1, python: "7 euclid_pairs($a, $b)", c: "7 euclidPairs($a, $b)"},
		appendEuclidPairs)
)

func appendQuotients(out, number, divisor []int64) ([]int64, bool) {
	if divisor[0] < 2 {
		return out, false
	}
	start := len(out)
	for n := number[0]; n > 0; n /= divisor[0] {
		out = append(out, n)
	}
	slices.Reverse(out[start:])
	return out, true
}

func appendEuclidPairs(out, a, b []int64) []int64 {
	out = append(out, 2)
	start := len(out)
	for low, high := min(a[0], b[0]), max(a[0], b[0]); low > 0; low, high = high%low, low {
		out = append(out, high, low) // the reversal turns each pair round too
	}
	slices.Reverse(out[start:])
	return out
}

// FoldPairs is Fold along a Table of pairs. The accumulator is field 0, and the items of a pair are fields 1 and 2.
func FoldPairs(table, body, accumulator, x, y *Term, start int64) *Term {
	op := &Op{
		Cost:      3,
		python:    fmt.Sprintf("7 fold_pairs(lambda $c: $b, $a, %d)", start),
		c:         fmt.Sprintf("7 foldedPairs($a, %d, $f)", start),
		nonlinear: true,
		folds:     true,
		number:    start,
	}
	return op.Of(table, body, commaChain([]*Term{accumulator, x, y}))
}

// isRecursion reports whether a term is such a fold. Unlike other summaries, it may be taken of each item of a list.
func (t *Term) isRecursion() bool {
	return t.Op.folds && (t.A.Op == Quotients || t.A.Op == EuclidPairs)
}
