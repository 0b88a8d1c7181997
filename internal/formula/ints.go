package formula

import (
	"fmt"
	"math/bits"
	"slices"
	"strconv"
	"strings"

	"github.com/grundy-dev/grundy/internal/maths/numbers"
)

// Largest bounds the size of every int in a Frame, so that no sum overflows.
const Largest = 1 << 56

// The operations on two ints. Their loops are written out, since a search spends its time in them.
var (
	Add = &Op{Cost: 1, python: "5 $a5 + $b5", sign: keepsSign, apply: func(out, a, b []int64) bool {
		for i := range out {
			out[i] = a[i] + b[i]
		}
		return true
	}}
	Subtract = &Op{Cost: 1, python: "5 $a5 - $b6", apply: func(out, a, b []int64) bool {
		for i := range out {
			out[i] = a[i] - b[i]
		}
		return true
	}}
	Xor = &Op{Cost: 1, python: "3 $a6 ^ $b6", sign: keepsSign, apply: func(out, a, b []int64) bool {
		for i := range out {
			out[i] = a[i] ^ b[i]
		}
		return true
	}}
	Min = &Op{Cost: 2, python: "7 min($a, $b)", sign: keepsSign, apply: func(out, a, b []int64) bool {
		for i := range out {
			out[i] = min(a[i], b[i])
		}
		return true
	}}
	Max = &Op{Cost: 2, python: "7 max($a, $b)", sign: keepsSign, apply: func(out, a, b []int64) bool {
		for i := range out {
			out[i] = max(a[i], b[i])
		}
		return true
	}}
	Distance = &Op{Cost: 2, python: "7 abs($a5 - $b6)", sign: neverNegative, apply: func(out, a, b []int64) bool {
		for i := range out {
			out[i] = max(a[i]-b[i], b[i]-a[i])
		}
		return true
	}}
	Between  = binary(Op{Cost: 2, python: "5 $a5 - $b6 - 1"}, func(a, b int64) (int64, bool) { return a - b - 1, true })
	Multiply = binary(Op{Cost: 2, python: "6 $a6 * $b7", sign: keepsSign}, func(a, b int64) (int64, bool) {
		return a * b, bits.Len64(uint64(max(a, -a)))+bits.Len64(uint64(max(b, -b))) < 57
	})
	Divide = binary(Op{Cost: 2, python: "6 $a6 // $b7", c: "7 floorDiv($a, $b)", natural: "6 $a6 / $b7", sign: keepsSign}, func(a, b int64) (int64, bool) {
		if b <= 0 {
			return 0, false
		}
		return (a - floorMod(a, b)) / b, true
	})
	Remainder = binary(Op{Cost: 2, python: "6 $a6 % $b7", c: "7 floorMod($a, $b)", natural: "6 $a6 % $b7", sign: neverNegative}, func(a, b int64) (int64, bool) {
		if b <= 0 {
			return 0, false
		}
		return floorMod(a, b), true
	})
	BitAnd = binary(Op{Cost: 3, python: "3 $a7 & $b7", sign: keepsSign}, func(a, b int64) (int64, bool) { return a & b, true })
	BitOr  = binary(Op{Cost: 3, python: "3 $a7 | $b7", sign: keepsSign}, func(a, b int64) (int64, bool) { return a | b, true })
	Gcd    = binary(Op{Cost: 3, nonlinear: true, python: "7 gcd($a, $b)", sign: neverNegative}, func(a, b int64) (int64, bool) { return numbers.Gcd(a, b), true })
)

func binary(op Op, f func(a, b int64) (int64, bool)) *Op {
	op.apply = func(out, a, b []int64) (ok bool) {
		for i := range out {
			if out[i], ok = f(a[i], b[i]); !ok {
				return false
			}
		}
		return true
	}
	return &op
}

func floorMod(a, b int64) int64 {
	if uint64(a|b) < 1<<32 {
		return int64(uint32(a) % uint32(b))
	}
	r := a % b
	return r + b&(r>>63)
}

// unary makes an operation that has a value from low to high.
func unary(op Op, low, high int64, f func(int64) int64) *Op {
	if op.sign == anySign && low >= 0 {
		op.sign = neverNegative
	}
	op.apply = func(out, a, _ []int64) bool {
		if slices.ContainsFunc(a[:len(out)], func(n int64) bool { return n < low || n > high }) {
			return false
		}
		for i := range out {
			out[i] = f(a[i])
		}
		return true
	}
	return &op
}

// The most that is factored, and that is squared.
const (
	mostFactored = 1 << 40
	mostSquared  = 1 << 27
)

// Negate changes an int's sign.
var Negate = unary(Op{Cost: 1, python: "5 -$a7"}, -Largest, Largest, func(n int64) int64 { return -n })

// Functions are the operations on one int that tell of its digits, its factors or its root.
var Functions = []*Op{
	unary(Op{Cost: 2, tally: true, python: "7 $a7.bit_count()", c: "7 bitCount($a)"}, 0, Largest, func(n int64) int64 { return int64(bits.OnesCount64(uint64(n))) }),
	unary(Op{Cost: 2, tally: true, python: "7 $a7.bit_length()", c: "7 bitLength($a)"}, 0, Largest, func(n int64) int64 { return int64(bits.Len64(uint64(n))) }),
	unary(Op{Cost: 3, python: "3 $a7 & -$a7"}, 0, Largest, func(n int64) int64 { return n & -n }),
	unary(Op{Cost: 3, tally: true, python: "7 ($a7 & -$a7).bit_length()", c: "7 bitLength($a7 & -$a7)"}, 0, Largest, func(n int64) int64 { return int64(bits.Len64(uint64(n & -n))) }),
	unary(Op{Cost: 3, nonlinear: true, python: "6 $a6 // ($a7 & -$a7)", c: "7 floorDiv($a, $a7 & -$a7)"}, 1, Largest, func(n int64) int64 { return n / (n & -n) }),
	unary(Op{Cost: 4, python: "3 $a6 ^ ($a7 >> 1)"}, 0, Largest, func(n int64) int64 { return n ^ n>>1 }),
	unary(Op{Cost: 4, nonlinear: true, python: "6 2 ** $a7", c: "7 power(2, $a)"}, 0, 55, func(n int64) int64 { return 1 << n }),
	unary(Op{Cost: 3, nonlinear: true, python: "7 isqrt($a)"}, 0, Largest, numbers.Sqrt),
	unary(Op{Cost: 3, nonlinear: true, python: "6 (isqrt(8 * $a7 + 1) - 1) // 2", c: "6 (isqrt(8 * $a7 + 1) - 1) / 2"}, 0, Largest, func(n int64) int64 { return (numbers.Sqrt(8*n+1) - 1) / 2 }),
	unary(Op{Cost: 4, nonlinear: true, python: "6 $a6 * ($a5 + 1) // 2", c: "6 $a6 * ($a5 + 1) / 2"}, 0, mostSquared, func(n int64) int64 { return n * (n + 1) / 2 }),
	Beatty(1, 5, 2),
	Beatty(0, 2, 1),
	Beatty(0, 2, 2),
	unary(Op{Cost: 3, nonlinear: true, python: "7 len(prime_factors($a))", c: "7 size(primeFactors($a))"}, 0, mostFactored, factored(func(primes []int64) int { return len(primes) })),
	unary(Op{Cost: 4, nonlinear: true, python: "7 len(set(prime_factors($a)))", c: "7 size(distinct(primeFactors($a)))"}, 0, mostFactored, factored(func(primes []int64) int { return len(slices.Compact(primes)) })),
	unary(Op{Cost: 4, nonlinear: true, python: "7 min(prime_factors($a), default=0)", c: "7 least(primeFactors($a))"}, 0, mostFactored, factored(func(primes []int64) int { return int(append(primes, 0)[0]) })),
	unary(Op{Cost: 4, nonlinear: true, python: "7 prime_factors($a).count(3)", c: "7 countOf(primeFactors($a), 3)"}, 0, mostFactored, factored(func(primes []int64) int { return int(countOf(primes, 3)) })),
	unary(Op{Cost: 4, nonlinear: true, python: "7 sum(map(is_prime, range($a5 + 1)))", c: "7 primesUpTo($a)"}, 0, numbers.Sieved-1, numbers.PrimesUpTo),
	unary(Op{Cost: 3, nonlinear: true, python: "7 sum(map(int, str($a)))", c: "7 total(digitsOf($a))"}, 0, Largest, func(n int64) (sum int64) {
		for ; n > 0; n /= 10 {
			sum += n % 10
		}
		return sum
	}),
	unary(Op{Cost: 4, nonlinear: true, python: "7 len(str($a))", c: "7 size(digitsOf($a))"}, 0, Largest, func(n int64) (count int64) {
		for count = 1; n > 9; n /= 10 {
			count++
		}
		return count
	}),
	unary(Op{Cost: 4, nonlinear: true, python: "7 min(zeckendorf($a), default=0)", c: "7 least(zeckendorf($a))"}, 0, Largest, func(n int64) (last int64) {
		for last = range numbers.Zeckendorf(n) {
		}
		return last
	}),
}

func factored(f func(primes []int64) int) func(int64) int64 {
	return func(n int64) int64 { return int64(f(numbers.PrimeFactors(make([]int64, 0, 8), n))) }
}

// Beatty multiplies by (whole + √square) / over, and rounds down.
func Beatty(whole, square, over int64) *Op {
	text := fmt.Sprintf("isqrt(%d * $a7 ** 2)", square)
	switch {
	case whole == 1:
		text = "($a5 + " + text + ")"
	case whole == -1:
		text = "(" + text + " - $a6)"
	case whole > 0:
		text = fmt.Sprintf("(%d * $a7 + %s)", whole, text)
	case whole < 0:
		text = fmt.Sprintf("(%s - %d * $a7)", text, -whole)
	}
	if over != 1 {
		text += fmt.Sprint(" // ", over)
	}
	op := Op{Cost: 3 + int(max(whole-1, 1-whole)), python: "6 " + text, c: fmt.Sprintf("7 beatty($a, %d, %d, %d)", whole, square, over)}
	return unary(op, 0, mostSquared, func(n int64) int64 { return (whole*n + numbers.Sqrt(square*n*n)) / over })
}

// Number makes a constant.
func Number(n int64) *Term {
	op := &Op{Cost: numberCost(n), python: "7 " + strconv.FormatInt(n, 10), leaf: constant, number: n, sign: neverNegative}
	if n < 0 {
		op.python, op.sign = "5"+op.python[1:], anySign
	}
	return op.Of()
}

func numberCost(n int64) int {
	if n == 0 {
		return 0
	}
	return min(max(bits.Len64(uint64(max(n, -n)-1))*2/3, 1), 7)
}

// Plus adds a constant, as a person would write that.
func Plus(t *Term, n int64) *Term {
	if own, is := t.Constant(); is {
		return Number(own + n)
	} else if n < 0 {
		return Subtract.Of(t, Number(-n))
	} else if n > 0 {
		return Add.Of(t, Number(n))
	}
	return t
}

// By applies an operation whose second operand is a constant, which costs less than any other.
func (op *Op) By(t *Term, n int64) *Term {
	operands := []*Term{t, Number(n)}
	if n == 1 && (op == Multiply || op == Divide) {
		return t
	} else if op == Multiply {
		slices.Reverse(operands)
	}
	result := op.Of(operands...)
	result.Cost -= op.Cost - 1
	return result
}

// Lookup makes the operation that indexes a table.
func Lookup(table []int64) *Op {
	op := Op{Cost: 1, python: "7 " + tupleText(table) + "[$a]", c: "7 at(items(" + joined(table) + "), $a)"}
	for _, n := range table {
		op.Cost += max(numberCost(n), 1)
	}
	looked := unary(op, 0, int64(len(table)-1), func(n int64) int64 { return table[n] })
	if slices.Min(table) < 0 {
		looked.sign = anySign
	}
	return looked
}

// Except gives other values than a term's where a key is one of some numbers.
func Except(key *Term, keys, values []int64, otherwise *Term) *Term {
	if len(keys) == 1 {
		return If(Compare(Equal, key, keys[0]), Number(values[0]), otherwise)
	}
	op, pairs := Op{Cost: 2}, make([]string, len(keys))
	for i := range keys {
		op.Cost, pairs[i] = op.Cost+1+numberCost(keys[i]), fmt.Sprint(keys[i], ": ", values[i])
	}
	op.python = "7 {" + strings.Join(pairs, ", ") + "}.get($a, $b)"
	op.c = "7 at(items(" + joined(values) + ", $b), find(items(" + joined(keys) + "), $a))"
	return binary(op, func(key, otherwise int64) (int64, bool) {
		if i := slices.Index(keys, key); i >= 0 {
			return values[i], true
		}
		return otherwise, true
	}).Of(key, otherwise)
}

func joined(items []int64) string {
	return strings.ReplaceAll(strings.Trim(fmt.Sprint(items), "[]"), " ", ", ")
}

func tupleText(items []int64) string {
	if len(items) == 1 {
		return "(" + joined(items) + ",)"
	}
	return "(" + joined(items) + ")"
}
