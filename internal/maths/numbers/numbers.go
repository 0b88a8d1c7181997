// Package numbers holds the arithmetic that formulas are made of: roots, primes and Fibonacci numbers.
// big.go has arithmetic on numbers of any size that a limit can stop.
package numbers

import (
	"iter"
	"math"
	"slices"
	"sync"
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
	root := int64(math.Sqrt(float64(n)))
	for root*root > n {
		root--
	}
	for (root+1)*(root+1) <= n {
		root++
	}
	return root
}

// Sieved is how many numbers have their least prime in a table.
const Sieved = 1 << 18

var sieve = sync.OnceValues(func() (least []int32, primes []int64) {
	least = make([]int32, Sieved)
	for p := 2; p < Sieved; p++ {
		if least[p] != 0 {
			continue
		}
		primes = append(primes, int64(p))
		for multiple := p; multiple < Sieved; multiple += p {
			if least[multiple] == 0 {
				least[multiple] = int32(p)
			}
		}
	}
	return least, primes
})

// LeastPrime is the least that divides a number above 1, given that none below from does.
func LeastPrime(n, from int64) int64 {
	if least, _ := sieve(); n < Sieved {
		return int64(least[n])
	}
	for d := from; d <= n/d; d += 1 + d&1 {
		if n%d == 0 {
			return d
		}
	}
	return n
}

// PrimeFactors appends them in order, with repeats. A number below 2 has none.
func PrimeFactors(to []int64, n int64) []int64 {
	for p := int64(2); n > 1; n /= p {
		p = LeastPrime(n, p)
		to = append(to, p)
	}
	return to
}

// IsPrime tests by division.
func IsPrime(n int64) bool { return n > 1 && LeastPrime(n, 2) == n }

// PrimesUpTo counts the primes up to a number below Sieved.
func PrimesUpTo(n int64) int64 {
	_, primes := sieve()
	count, _ := slices.BinarySearch(primes, n+1)
	return int64(count)
}

// Zeckendorf gives the Fibonacci numbers, no two of them neighbours, that add up to a number below 2^62, from the largest.
func Zeckendorf(n int64) iter.Seq[int64] {
	return func(yield func(int64) bool) {
		a, b := int64(1), int64(2)
		for b <= n {
			a, b = b, a+b
		}
		for rest := n; rest > 0; a, b = b-a, a {
			if a <= rest {
				rest -= a
				if !yield(a) {
					return
				}
			}
		}
	}
}
