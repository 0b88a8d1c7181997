package formula

import "slices"

// The operations that call a function of the user's own, which only Python can spell.

// borrowedCost is more than most operations cost, so that a search takes one that every language has if it can.
const borrowedCost = 4

// Borrowed makes the operation that calls a function on one Int or on two. The function reports whether it has a value.
func Borrowed(name string, sort Sort, operands int, f func(a, b int64) (int64, bool)) *Op {
	arguments := "($a)"
	if operands == 2 {
		arguments = "($a, $b)"
	}
	op := Op{Sort: sort, Cost: borrowedCost, python: "7 " + name + arguments, nonlinear: true, borrows: name}
	return binary(op, f)
}

// BorrowedSummary makes the operation that calls a function on a List or a Text.
func BorrowedSummary(name string, sort Sort, f func(items []int64) (int64, bool)) *Op {
	return &Op{
		Sort:      sort,
		Cost:      borrowedCost,
		python:    "7 " + name + "($a)",
		nonlinear: true,
		borrows:   name,
		reduce:    func(items []int64, _ int64) (int64, bool) { return f(items) },
	}
}

// KnownAs gives the one of Functions and Tests that agrees with an operation on the first positive Ints, or else the
// operation itself. So the rules' own test for primes becomes the one that C++ and Go have too.
func KnownAs(op *Op) *Op {
	const compared = 200
	numbers, own, others := make([]int64, compared), make([]int64, compared), make([]int64, compared)
	for i := range numbers {
		numbers[i] = int64(i + 1)
	}
	if !op.Apply(own, numbers, numbers) {
		return op
	}
	for _, known := range slices.Concat(Functions, Tests) {
		if known.Sort == op.Sort && known.Apply(others, numbers, numbers) && slices.Equal(own, others) {
			return known
		}
	}
	return op
}
