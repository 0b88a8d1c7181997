package eval

import (
	"math"
	"math/big"
	"math/bits"
)

// sumFits reports whether sum, which is a + b in Go, did not overflow. If it did, its sign differs from both of theirs.
func sumFits(a, b, sum int64) bool { return (sum^a)&(sum^b) >= 0 }

// differenceFits reports whether difference, which is a - b in Go, did not overflow. If it did, the sign of a differs
// from both that of b and that of the difference.
func differenceFits(a, b, difference int64) bool { return (a^b)&(a^difference) >= 0 }

// signMask gives all ones for a negative number, and otherwise 0.
func signMask(n int64) int64 { return n >> (int64Bits - 1) }

const (
	bitsPerByte  = 8
	int64Bits    = 64
	mantissaBits = 53 // a float holds any int of so many bits exactly
)

// smallArithmetic is the fast path. It declines on overflow and on any error.
func smallArithmetic(op Op, a, b int64) (result int64, ok bool) {
	switch op {
	case Add:
		sum := a + b
		return sum, sumFits(a, b, sum)
	case Sub:
		difference := a - b
		return difference, differenceFits(a, b, difference)
	case Mul:
		// Read as unsigned, a negative factor is 2**64 too large, which adds the other factor to the high word.
		// The product fits if the corrected high word only repeats the sign of the low one.
		high, low := bits.Mul64(uint64(a), uint64(b))
		signedHigh := int64(high) - (signMask(a) & b) - (signMask(b) & a)
		return int64(low), signedHigh == signMask(int64(low))
	case FloorDiv, Mod:
		if b == 0 || b == -1 { // dividing the least int64 by -1 overflows
			return 0, false
		}
		// Go rounds towards zero and Python down. They differ if the remainder and the divisor differ in sign.
		quotient, remainder := a/b, a%b
		if remainder != 0 && (remainder^b) < 0 {
			quotient--
			remainder += b
		}
		if op == Mod {
			return remainder, true
		}
		return quotient, true
	case And:
		return a & b, true
	case Or:
		return a | b, true
	case Xor:
		return a ^ b, true
	case LShift:
		count := b & (int64Bits - 1) // which is b, unless b is negative or too large
		shifted := a << count
		return shifted, count == b && shifted>>count == a
	case RShift:
		return a >> uint64(b), b >= 0
	case Pow:
		return smallPower(a, b)
	}
	return 0, false
}

func smallPower(base, exponent int64) (power int64, ok bool) {
	if exponent < 0 || exponent >= int64Bits {
		return 0, false
	}
	power = 1
	for range exponent {
		power, ok = smallArithmetic(Mul, power, base)
		if !ok {
			return 0, false
		}
	}
	return power, true
}

// intArithmetic applies an operator to ints of any size, or to bools. It gives the zero Value for one that ints lack.
func (t *Thread) intArithmetic(op Op, a, b Value) Value {
	if a.Kind() == KindBig || b.Kind() == KindBig {
		return t.bigArithmetic(op, a, b)
	}
	result, ok := smallArithmetic(op, a.Int(), b.Int())
	switch {
	case !ok:
		return t.bigArithmetic(op, a, b)
	case a.Kind() == KindBool && b.Kind() == KindBool && (op == And || op == Or || op == Xor):
		return Bool(result != 0)
	}
	return Int(result)
}

// bigArithmetic is the slow path, which also raises the errors.
func (t *Thread) bigArithmetic(op Op, a, b Value) Value {
	const wordBytes, overheadWords = 8, 8
	x, y := a.BigInt(), b.BigInt()
	z := new(big.Int)
	t.Reserve(len(x.Bits())+len(y.Bits())+overheadWords, wordBytes)
	switch op {
	case Add:
		z.Add(x, y)
	case Sub:
		z.Sub(x, y)
	case And:
		z.And(x, y)
	case Or:
		z.Or(x, y)
	case Xor:
		z.Xor(x, y)
	case Mul:
		if t.isLong(x.BitLen() + y.BitLen()) {
			return BigInt(t.Big().Mul(x, y))
		}
		z.Mul(x, y)
	case FloorDiv:
		z, _ = t.divide(x, y)
	case Mod:
		_, z = t.divide(x, y)
	case Div:
		return t.trueDivide(x, y)
	case LShift, RShift:
		return t.shift(op, x, b)
	case Pow:
		return t.power(a, b)
	default:
		return Value{}
	}
	return BigInt(z)
}

// isLong charges for work on ints whose cost grows faster than their size in bits.
// It reports whether that work is too long to do without a look at the limits.
func (t *Thread) isLong(size int) bool {
	const longBits = 1 << 19
	const copies = 4 // the result, and room to work in
	t.Reserve(size/bitsPerByte, copies)
	t.Work(size / int64Bits)
	return size >= longBits
}

// Heavy runs work on ints whose cost grows faster than their size in bits, within the limits.
func (t *Thread) Heavy(size int, work func()) {
	if t.isLong(size) {
		t.Long(work)
	} else {
		work()
	}
}

func divisionByZero() *Exception {
	return Raise(ZeroDivisionError, "division by zero")
}

// divide rounds down, as Python does.
func (t *Thread) divide(x, y *big.Int) (quotient, remainder *big.Int) {
	if y.Sign() == 0 {
		panic(divisionByZero())
	}
	if t.isLong(x.BitLen()) {
		quotient, remainder = t.Big().QuoRem(x, y)
	} else {
		quotient, remainder = new(big.Int).QuoRem(x, y, new(big.Int))
	}
	if remainder.Sign() != 0 && remainder.Sign() != y.Sign() {
		quotient.Sub(quotient, big.NewInt(1))
		remainder.Add(remainder, y)
	}
	return quotient, remainder
}

// trueDivide is x / y, correctly rounded.
func (t *Thread) trueDivide(x, y *big.Int) Value {
	if y.Sign() == 0 {
		panic(divisionByZero())
	}
	if x.BitLen() <= mantissaBits && y.BitLen() <= mantissaBits {
		return Float(float64(x.Int64()) / float64(y.Int64()))
	}
	var quotient float64
	const costOfReducing = 8 // a fraction to its lowest terms, against that of a product
	size := costOfReducing * max(x.BitLen(), y.BitLen())
	t.Heavy(size, func() { quotient, _ = new(big.Rat).SetFrac(x, y).Float64() })
	if math.IsInf(quotient, 0) {
		panic(Raise(OverflowError, "integer division result too large for a float").Fixf("divide with //"))
	}
	if x.Sign() == 0 { // a Rat has no negative zero
		return Float(math.Copysign(0, float64(y.Sign())))
	}
	return Float(quotient)
}

func (t *Thread) shift(op Op, x *big.Int, by Value) Value {
	count := clampedInt(by)
	switch {
	case count < 0:
		panic(Raise(ValueError, "negative shift count"))
	case op == RShift || x.Sign() == 0:
		return BigInt(new(big.Int).Rsh(x, uint(min(count, x.BitLen()))))
	}
	t.Reserve(count/bitsPerByte, 1)
	return BigInt(new(big.Int).Lsh(x, uint(count)))
}

// power is a ** b for ints, which is a float if b is negative.
func (t *Thread) power(a, b Value) Value {
	if Sign(b) < 0 {
		return floatArithmetic(Pow, ToFloat(a), ToFloat(b))
	}
	x := a.BigInt()
	z := new(big.Int)
	if x.BitLen() <= 1 {
		// For 0, 1 and -1 it matters only whether the exponent is zero, even or odd, so 0, 2 or 3 can stand for it.
		alike := 2*int64(Sign(b)) + int64(b.BigInt().Bit(0))
		return BigInt(z.Exp(x, big.NewInt(alike), nil))
	}
	count := clampedInt(b)
	t.Reserve(count/bitsPerByte, x.BitLen()-1)
	if t.isLong(count * (x.BitLen() - 1)) {
		return BigInt(t.Big().Pow(x, count))
	}
	return BigInt(z.Exp(x, b.BigInt(), nil))
}

const (
	// longPowerBits is the length of an exponent from which a modular power may take long, whatever its modulus.
	longPowerBits = 1 << 12
	// powerTableBytesPerBit allows for the small powers that math/big keeps, for each bit of the modulus.
	powerTableBytesPerBit = 4
	// mostCountedMultiplications bounds the cost that a shorter exponent is charged.
	mostCountedMultiplications = 256
)

// modularPower is Python's pow(base, power, modulus).
func (t *Thread) modularPower(base, power, modulus Value) Value {
	x := ToInteger(base).BigInt()
	y := ToInteger(power).BigInt()
	m := ToInteger(modulus).BigInt()
	if m.Sign() == 0 {
		panic(Raise(ValueError, "pow() 3rd argument cannot be 0"))
	}
	size := new(big.Int).Abs(m)
	_, x = t.divide(x, size)
	// The memory depends on the modulus alone, but there is a multiplication for each bit of the power.
	var z *big.Int
	raise := func() { z = new(big.Int).Exp(x, y, size) }
	if y.BitLen() > longPowerBits {
		t.Reserve(m.BitLen(), powerTableBytesPerBit)
		t.Long(raise)
	} else {
		t.Heavy(m.BitLen()*min(y.BitLen()+1, mostCountedMultiplications), raise)
	}
	if z == nil {
		panic(Raise(ValueError, "base is not invertible for the given modulus"))
	}
	_, z = t.divide(z, m) // the result has the sign of the modulus
	return BigInt(z)
}
