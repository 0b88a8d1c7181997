// Package numbers holds the arithmetic that rules, formulas and theories share.
//
// numbers.go has divisors, roots and Fibonacci numbers, and primes.go has primes, all for an int64.
// nimsum.go has the nim-sum. big.go has Big, arithmetic on numbers of any size that a limit can stop.
package numbers

import (
	"iter"
	"math"
)

// Gcd is the greatest common divisor, which is never negative.
func Gcd(a, b int64) int64 {
	for b != 0 {
		a, b = b, a%b
	}
	return max(a, -a)
}

// Sqrt is the square root, rounded down, of a number from 0 to 2^62.
func Sqrt(n int64) int64 {
	// A float64 holds only 53 bits, so its root may be a little off either way.
	root := int64(math.Sqrt(float64(n)))
	for root*root > n {
		root--
	}
	for (root+1)*(root+1) <= n {
		root++
	}
	return root
}

// Zeckendorf gives the Fibonacci numbers, no two of them neighbours, that add up to a number below 2^62.
// It starts with the largest. Each is the largest that fits in what is left.
func Zeckendorf(n int64) iter.Seq[int64] {
	return func(yield func(int64) bool) {
		term, next := int64(1), int64(2)
		for next <= n {
			term, next = next, term+next
		}
		for rest := n; rest > 0; {
			if term <= rest {
				rest -= term
				if !yield(term) {
					return
				}
			}
			term, next = next-term, term
		}
	}
}
