package numbers

import (
	"slices"
	"sync"
)

// Sieved is how many numbers have their least prime in a table.
const Sieved = 1 << 18

// sieve gives the least prime of each number below Sieved, and the primes in order. It runs on first use.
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

// LeastPrime is the least prime that divides a number above 1, given that none below from does.
func LeastPrime(n, from int64) int64 {
	if n < Sieved {
		least, _ := sieve()
		return int64(least[n])
	}
	// The test divides, since d*d could overflow.
	for d := from; d <= n/d; d = nextOdd(d) {
		if n%d == 0 {
			return d
		}
	}
	return n
}

func nextOdd(n int64) int64 { return (n + 1) | 1 }

// PrimeFactors appends those of n to a list, in order and with repeats. A number below 2 has none.
func PrimeFactors(to []int64, n int64) []int64 {
	p := int64(2)
	for n > 1 {
		p = LeastPrime(n, p)
		to = append(to, p)
		n /= p
	}
	return to
}

// IsPrime is exact. Past the sieve it tests by division.
func IsPrime(n int64) bool { return n > 1 && LeastPrime(n, 2) == n }

// PrimesUpTo counts the primes up to a number below Sieved.
func PrimesUpTo(n int64) int64 {
	_, primes := sieve()
	count, _ := slices.BinarySearch(primes, n+1)
	return int64(count)
}
