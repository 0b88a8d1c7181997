package numbers

import (
	"fmt"
	"math/big"
	"slices"
	"testing"
)

func ExampleGcd() {
	fmt.Println(Gcd(12, -18), Gcd(-5, 0), Gcd(0, 0))
	// Output: 6 5 0
}

func ExampleNimSum() {
	fmt.Println(NimSum(big.NewInt(3), big.NewInt(4), big.NewInt(5)), NimSum())
	// Output: 2 0
}

func ExampleZeckendorf() {
	fmt.Println(slices.Collect(Zeckendorf(100)), slices.Collect(Zeckendorf(0)))
	// Output: [89 8 3] []
}

func ExamplePrimeFactors() {
	fmt.Println(PrimeFactors(nil, 360), PrimeFactors(nil, 600851475143), PrimeFactors(nil, 1))
	// Output: [2 2 2 3 3 5] [71 839 1471 6857] []
}

func ExamplePrimesUpTo() {
	fmt.Println(PrimesUpTo(1), PrimesUpTo(2), PrimesUpTo(100))
	// Output: 0 1 25
}

// Just below a large square, a float64 rounds up to the square.
func TestSqrtBesideSquares(t *testing.T) {
	for _, root := range []int64{1, 2, 1000, 1<<27 + 1, 1<<31 - 1, 1 << 31} {
		at, below := Sqrt(root*root), Sqrt(root*root-1)
		if at != root || below != root-1 {
			t.Errorf("the square of %d gives %d, and the number below it %d", root, at, below)
		}
	}
}

func TestIsPrimeOnBothSidesOfTheSieve(t *testing.T) {
	const span = 2000
	for _, first := range []int64{-2, Sieved - span/2, 521*521 - span/2} {
		for n := first; n < first+span; n++ {
			if want := big.NewInt(n).ProbablyPrime(0); IsPrime(n) != want {
				t.Errorf("IsPrime(%d) is not %v", n, want)
			}
		}
	}
}
