package formula

import (
	"fmt"
	"math/bits"
	"slices"

	"github.com/grundy-dev/grundy/internal/maths/numbers"
)

// domain is the ints for which an operation has a value, from low to high.
type domain struct{ low, high int64 }

var (
	allInts    = domain{-Largest, Largest}
	naturals   = domain{0, Largest}
	positives  = domain{1, Largest}
	booleans   = domain{0, 1}
	factorable = domain{0, 1 << 40}            // larger numbers take too long to factor
	squarable  = domain{0, 1 << 27}            // a small multiple of the square must not overflow
	exponents  = domain{0, largestBits - 1}    // of 2
	sieved     = domain{0, numbers.Sieved - 1} // the numbers whose primes are counted already
)

// unary gives an operation its meaning: a function of one int in some domain.
// A function of natural numbers is taken never to be negative.
func unary(op Op, d domain, f func(int64) int64) *Op {
	if op.sign == anySign && d.low >= 0 {
		op.sign = neverNegative
	}
	op.apply = func(out, a, _ []int64) bool {
		// All rows are checked first, since f may be slow.
		for _, n := range a[:len(out)] {
			if n < d.low || n > d.high {
				return false
			}
		}
		for i := range out {
			out[i] = f(a[i])
		}
		return true
	}
	return &op
}

// Negate changes an int's sign.
var Negate = unary(Op{Cost: 1, python: "5 -$a7"}, allInts, func(n int64) int64 { return -n })

// Functions are the operations on one int that tell of its digits, its factors or its root.
// Where two are equally short, a search prefers the earlier.
var Functions = slices.Concat(bitFunctions, rootFunctions, primeFunctions, digitFunctions)

// ItemFunctions are the Functions that are commonly applied to each item of a list, with those of decimal digits or
// without.
func ItemFunctions(decimal bool) []*Op {
	const commonBitFunctions, commonPrimeFunctions, decimalFunctions = 4, 2, 2
	ops := slices.Concat(bitFunctions[:commonBitFunctions], primeFunctions[:commonPrimeFunctions])
	if decimal {
		ops = append(ops, digitFunctions[:decimalFunctions]...)
	}
	return ops
}

var bitFunctions = []*Op{
	unary(Op{Cost: 2, python: "7 $a7.bit_count()", c: "7 bitCount($a)", tally: true}, naturals, bitCount),
	unary(Op{Cost: 2, python: "7 $a7.bit_length()", c: "7 bitLength($a)", tally: true}, naturals, bitLength),
	unary(Op{Cost: 3, python: "3 $a7 & -$a7"}, naturals, lowestBit),
	unary(
		Op{Cost: 3, python: "7 ($a7 & -$a7).bit_length()", c: "7 bitLength($a7 & -$a7)", tally: true},
		naturals, rulerFunction),
	unary(
		Op{Cost: 3, python: "6 $a6 // ($a7 & -$a7)", c: "7 floorDiv($a, $a7 & -$a7)", nonlinear: true},
		positives, oddPart),
	unary(Op{Cost: 4, python: "3 $a6 ^ ($a7 >> 1)"}, naturals, grayCode),
	unary(Op{Cost: 4, python: "6 2 ** $a7", c: "7 power(2, $a)", nonlinear: true}, exponents, powerOfTwo),
	unary(Op{Cost: 4, python: "7 xor_below($a)", c: "7 xorBelow($a)", nonlinear: true}, naturals, xorBelow),
}

func bitCount(n int64) int64      { return int64(bits.OnesCount64(uint64(n))) }
func bitLength(n int64) int64     { return int64(bits.Len64(uint64(n))) }
func lowestBit(n int64) int64     { return n & -n }
func rulerFunction(n int64) int64 { return bitLength(lowestBit(n)) }
func oddPart(n int64) int64       { return n / lowestBit(n) }
func grayCode(n int64) int64      { return n ^ n>>1 }
func powerOfTwo(n int64) int64    { return 1 << n }

// xorBelow is the xor of all natural numbers below n. Each four that start at a multiple of 4 cancel.
func xorBelow(n int64) int64 { return [4]int64{0, n - 1, 1, n}[n%4] }

var rootFunctions = []*Op{
	unary(Op{Cost: 3, python: "7 isqrt($a)", nonlinear: true}, naturals, numbers.Sqrt),
	unary(
		Op{Cost: 3, python: "6 (isqrt(8 * $a7 + 1) - 1) // 2", c: "6 (isqrt(8 * $a7 + 1) - 1) / 2", nonlinear: true},
		naturals, triangularRoot),
	unary(
		Op{Cost: 4, python: "6 $a6 * ($a5 + 1) // 2", c: "6 $a6 * ($a5 + 1) / 2", nonlinear: true},
		squarable, triangular),
	Beatty(1, 5, 2), // the golden ratio
	Beatty(0, 2, 1), // √2
	Beatty(0, 2, 2), // 1 / √2
}

func triangular(n int64) int64     { return n * (n + 1) / 2 }
func triangularRoot(n int64) int64 { return (numbers.Sqrt(8*n+1) - 1) / 2 }

// Beatty makes the operation that multiplies by (whole + √square) / over, and rounds down.
func Beatty(whole, square, over int64) *Op {
	python := fmt.Sprintf("isqrt(%d * $a7 ** 2)", square)
	switch {
	case whole == 1:
		python = fmt.Sprintf("($a5 + %s)", python)
	case whole == -1:
		python = fmt.Sprintf("(%s - $a6)", python)
	case whole > 0:
		python = fmt.Sprintf("(%d * $a7 + %s)", whole, python)
	case whole < 0:
		python = fmt.Sprintf("(%s - %d * $a7)", python, -whole)
	}
	if over != 1 {
		python += fmt.Sprint(" // ", over)
	}
	op := Op{
		Cost:   3 + int(abs(whole-1)), // least for the golden ratio
		python: "6 " + python,
		c:      fmt.Sprintf("7 beatty($a, %d, %d, %d)", whole, square, over),
	}
	return unary(op, squarable, func(n int64) int64 { return (whole*n + numbers.Sqrt(square*n*n)) / over })
}

var primeFunctions = []*Op{
	ofPrimeFactors(
		Op{Cost: 3, python: "7 len(prime_factors($a))", c: "7 size(primeFactors($a))"},
		length),
	ofPrimeFactors(
		Op{Cost: 4, python: "7 len(set(prime_factors($a)))", c: "7 size(distinct(primeFactors($a)))"},
		func(primes []int64) int64 { return length(slices.Compact(primes)) }),
	ofPrimeFactors(
		Op{Cost: 4, python: "7 min(prime_factors($a), default=0)", c: "7 least(primeFactors($a))"},
		leastOrZero),
	ofPrimeFactors(
		Op{
			Cost:   4,
			python: "7 sum($p > 2 for $p in prime_factors($a))",
			c:      "5 size(primeFactors($a)) - countOf(primeFactors($a), 2)",
		},
		func(primes []int64) int64 { return length(primes) - countOf(primes, 2) }),
	ofPrimeFactors(
		Op{Cost: 4, python: "7 prime_factors($a).count(3)", c: "7 countOf(primeFactors($a), 3)"},
		func(primes []int64) int64 { return countOf(primes, 3) }),
	unary(
		Op{Cost: 4, python: "7 count_primes($a)", c: "7 primesUpTo($a)", nonlinear: true},
		sieved, numbers.PrimesUpTo),
}

// OfExponents sum up how often each prime divides an Int. In a game of dividing, those are the heaps.
var OfExponents = []*Op{
	ofExponents("xor(%s)", "nimSum", nimSum),
	ofExponents("max(%s, default=0)", "most", mostOrZero),
}

func ofExponents(python, c string, f func(exponents []int64) int64) *Op {
	op := Op{
		Cost:   4,
		python: "7 " + fmt.Sprintf(python, "Counter(prime_factors($a)).values()"),
		c:      "7 " + c + "(runs(primeFactors($a)))",
	}
	return ofPrimeFactors(op, func(primes []int64) int64 { return f(runLengths(primes, anyItem)) })
}

// ofPrimeFactors makes an operation that sums up an int's prime factors, which are in order and may repeat.
func ofPrimeFactors(op Op, f func(primes []int64) int64) *Op {
	const usualFactors = 8
	op.nonlinear = true
	return unary(op, factorable, func(n int64) int64 {
		return f(numbers.PrimeFactors(make([]int64, 0, usualFactors), n))
	})
}

var digitFunctions = []*Op{
	unary(
		Op{Cost: 3, python: "7 sum(map(int, str($a)))", c: "7 total(digitsOf($a))", nonlinear: true},
		naturals, digitSum),
	unary(
		Op{Cost: 4, python: "7 len(str($a))", c: "7 size(digitsOf($a))", nonlinear: true},
		naturals, digitCount),
	unary(
		Op{Cost: 4, python: "7 min(zeckendorf($a), default=0)", c: "7 least(zeckendorf($a))", nonlinear: true},
		naturals, leastZeckendorfTerm),
}

func digitSum(n int64) (sum int64) {
	for ; n > 0; n /= 10 {
		sum += n % 10
	}
	return sum
}

func digitCount(n int64) int64 {
	count := int64(1)
	for ; n >= 10; n /= 10 {
		count++
	}
	return count
}

func leastZeckendorfTerm(n int64) (least int64) {
	for term := range numbers.Zeckendorf(n) { // from the largest
		least = term
	}
	return least
}

// Tests are the properties that an int may have.
var Tests = []*Op{
	property(Op{Cost: 3, python: "7 is_prime($a)", c: "7 isPrime($a)", nonlinear: true}, factorable, numbers.IsPrime),
	property(Op{Cost: 3, python: "7 is_square($a)", c: "7 isSquare($a)", nonlinear: true}, naturals, isSquare),
	property(Op{Cost: 3, python: "7 is_fibonacci($a)", c: "4 size(zeckendorf($a)) < 2"}, naturals, isFibonacci),
}

// property makes a test of one int in some domain.
func property(op Op, d domain, holds func(int64) bool) *Op {
	op.Sort = Bool
	return unary(op, d, func(n int64) int64 { return truth(holds(n)) })
}

func isSquare(n int64) bool {
	root := numbers.Sqrt(n)
	return root*root == n
}

func isFibonacci(n int64) bool {
	for largest := range numbers.Zeckendorf(n) {
		return largest == n
	}
	return true // 0 has no terms
}
