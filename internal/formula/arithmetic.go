package formula

import (
	"math/bits"

	"github.com/grundy-dev/grundy/internal/maths/numbers"
)

// The commonest operations on two ints. Each has a loop of its own, since a search spends its time in them.
var (
	Add      = &Op{Cost: 1, python: "5 $a5 + $b5", sign: keepsSign, apply: addRows}
	Subtract = &Op{Cost: 1, python: "5 $a5 - $b6", apply: subtractRows}
	Xor      = &Op{Cost: 1, python: "3 $a6 ^ $b6", sign: keepsSign, apply: xorRows}
	Min      = &Op{Cost: 2, python: "7 min($a, $b)", sign: keepsSign, apply: minRows}
	Max      = &Op{Cost: 2, python: "7 max($a, $b)", sign: keepsSign, apply: maxRows}
	Distance = &Op{Cost: 2, python: "7 abs($a5 - $b6)", sign: neverNegative, apply: distanceRows}
)

func addRows(out, a, b []int64) bool {
	for i := range out {
		out[i] = a[i] + b[i]
	}
	return true
}

func subtractRows(out, a, b []int64) bool {
	for i := range out {
		out[i] = a[i] - b[i]
	}
	return true
}

func xorRows(out, a, b []int64) bool {
	for i := range out {
		out[i] = a[i] ^ b[i]
	}
	return true
}

func minRows(out, a, b []int64) bool {
	for i := range out {
		out[i] = min(a[i], b[i])
	}
	return true
}

func maxRows(out, a, b []int64) bool {
	for i := range out {
		out[i] = max(a[i], b[i])
	}
	return true
}

func distanceRows(out, a, b []int64) bool {
	for i := range out {
		out[i] = abs(a[i] - b[i])
	}
	return true
}

// The other operations on two ints.
var (
	// Between counts the numbers that lie strictly between b and a, such as the empty squares between two pieces.
	Between = binary(
		Op{Cost: 2, python: "5 $a5 - $b6 - 1"},
		func(a, b int64) (int64, bool) { return a - b - 1, true })

	// Multiply has no value if the product might reach Largest.
	Multiply = binary(
		Op{Cost: 2, python: "6 $a6 * $b7", sign: keepsSign},
		func(a, b int64) (int64, bool) {
			productBits := bits.Len64(uint64(abs(a))) + bits.Len64(uint64(abs(b)))
			return a * b, productBits <= largestBits
		})

	// Divide rounds down, as Python does. It has a value only for a positive divisor.
	Divide = binary(
		Op{Cost: 2, python: "6 $a6 // $b7", c: "7 floorDiv($a, $b)", cNatural: "6 $a6 / $b7", sign: keepsSign},
		func(a, b int64) (int64, bool) {
			if b <= 0 {
				return 0, false
			}
			return (a - floorMod(a, b)) / b, true
		})

	// Remainder is what Divide leaves.
	Remainder = binary(
		Op{Cost: 2, python: "6 $a6 % $b7", c: "7 floorMod($a, $b)", cNatural: "6 $a6 % $b7", sign: neverNegative},
		func(a, b int64) (int64, bool) {
			if b <= 0 {
				return 0, false
			}
			return floorMod(a, b), true
		})

	BitAnd = binary(
		Op{Cost: 3, python: "3 $a7 & $b7", sign: keepsSign},
		func(a, b int64) (int64, bool) { return a & b, true })

	BitOr = binary(
		Op{Cost: 3, python: "3 $a7 | $b7", sign: keepsSign},
		func(a, b int64) (int64, bool) { return a | b, true })

	Gcd = binary(
		Op{Cost: 3, python: "7 gcd($a, $b)", sign: neverNegative, nonlinear: true},
		func(a, b int64) (int64, bool) { return numbers.Gcd(a, b), true })
)

// binary gives an operation its meaning: a function of two ints, which reports whether it has a value.
func binary(op Op, f func(a, b int64) (int64, bool)) *Op {
	op.apply = func(out, a, b []int64) bool {
		for i := range out {
			value, ok := f(a[i], b[i])
			if !ok {
				return false
			}
			out[i] = value
		}
		return true
	}
	return &op
}

// floorMod is Python's a % b, for a positive b.
func floorMod(a, b int64) int64 {
	// Both nearly always fit in 32 bits, and many processors divide those several times faster.
	if uint64(a|b) < 1<<32 {
		return int64(uint32(a) % uint32(b))
	}
	remainder := a % b
	ifNegative := remainder >> 63 // all ones or all zeros, which spares a branch
	return remainder + b&ifNegative
}

// Plus adds a constant, as a person would write that.
func Plus(t *Term, n int64) *Term {
	own, isConstant := t.Constant()
	switch {
	case isConstant:
		return Number(own + n)
	case n < 0:
		return Subtract.Of(t, Number(-n))
	case n > 0:
		return Add.Of(t, Number(n))
	}
	return t
}

// By applies an operation whose second operand is a constant. That is easy to read, so the operation then costs 1.
func (op *Op) By(t *Term, n int64) *Term {
	if n == 1 && (op == Multiply || op == Divide) {
		return t
	}
	constant := Number(n)
	result := &Term{Op: op, A: t, B: constant, Cost: t.Cost + 1 + constant.Cost}
	if op == Multiply {
		result.A, result.B = constant, t // people write 2 * n
	}
	return result
}
