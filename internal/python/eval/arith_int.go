package eval

import (
	"math"
	"math/big"
	"math/bits"
)

// smallArithmetic is the fast path. It declines on overflow and on any error.
func smallArithmetic(op Op, a, b int64) (int64, bool) {
	switch op {
	case Add:
		sum := a + b
		return sum, (sum^a)&(sum^b) >= 0
	case Sub:
		difference := a - b
		return difference, (a^b)&(a^difference) >= 0
	case Mul:
		high, low := bits.Mul64(uint64(a), uint64(b))
		return int64(low), int64(high)-a>>63&b-b>>63&a == int64(low)>>63
	case FloorDiv, Mod:
		if b == 0 || b == -1 {
			return 0, false
		}
		quotient, rest := a/b, a%b
		if rest != 0 && rest^b < 0 {
			quotient, rest = quotient-1, rest+b
		}
		if op == Mod {
			return rest, true
		}
		return quotient, true
	case And:
		return a & b, true
	case Or:
		return a | b, true
	case Xor:
		return a ^ b, true
	case LShift:
		return a << (b & 63), uint64(b) < 64 && a<<(b&63)>>(b&63) == a
	case RShift:
		return a >> uint64(b), b >= 0
	case Pow:
		power, ok := int64(1), uint64(b) < 64
		for ; ok && b > 0; b-- {
			power, ok = smallArithmetic(Mul, power, a)
		}
		return power, ok
	}
	return 0, false
}

func (t *Thread) intArithmetic(op Op, a, b Value) Value {
	if a.Kind() != KindBig && b.Kind() != KindBig {
		result, ok := smallArithmetic(op, a.Int(), b.Int())
		if ok && a.Kind() == KindBool && b.Kind() == KindBool && And <= op && op <= Xor {
			return Bool(result != 0)
		}
		if ok {
			return Int(result)
		}
	}
	x, y, z := a.BigInt(), b.BigInt(), new(big.Int)
	t.Reserve(len(x.Bits())+len(y.Bits())+8, 8)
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
	t.Reserve(size/8, 4) // the result, and room to work in
	t.Work(size / 64)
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
func (t *Thread) divide(x, y *big.Int) (quotient, rest *big.Int) {
	if y.Sign() == 0 {
		panic(divisionByZero())
	}
	if t.isLong(x.BitLen()) {
		quotient, rest = t.Big().QuoRem(x, y)
	} else {
		quotient, rest = new(big.Int).QuoRem(x, y, new(big.Int))
	}
	if rest.Sign() != 0 && rest.Sign() != y.Sign() {
		quotient.Sub(quotient, big.NewInt(1))
		rest.Add(rest, y)
	}
	return quotient, rest
}

func (t *Thread) trueDivide(x, y *big.Int) Value {
	if y.Sign() == 0 {
		panic(divisionByZero())
	}
	if x.BitLen() <= 53 && y.BitLen() <= 53 {
		return Float(float64(x.Int64()) / float64(y.Int64()))
	}
	var quotient float64
	t.Heavy(8*max(x.BitLen(), y.BitLen()), func() { quotient, _ = new(big.Rat).SetFrac(x, y).Float64() })
	if math.IsInf(quotient, 0) {
		panic(Raise(OverflowError, "integer division result too large for a float").Fixf("divide with //"))
	}
	if x.Sign() == 0 {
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
	t.Reserve(count/8, 1)
	return BigInt(new(big.Int).Lsh(x, uint(count)))
}

func (t *Thread) power(a, b Value) Value {
	if Sign(b) < 0 {
		return floatArithmetic(Pow, ToFloat(a), ToFloat(b))
	}
	x, z := a.BigInt(), new(big.Int)
	if x.BitLen() <= 1 {
		return BigInt(z.Exp(x, big.NewInt(int64(2*Sign(b))+int64(b.BigInt().Bit(0))), nil))
	}
	count := clampedInt(b)
	t.Reserve(count/8, x.BitLen()-1)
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
)

func (t *Thread) modularPower(base, power, modulus Value) Value {
	x, y, m, z := ToInteger(base).BigInt(), ToInteger(power).BigInt(), ToInteger(modulus).BigInt(), new(big.Int)
	if m.Sign() == 0 {
		panic(Raise(ValueError, "pow() 3rd argument cannot be 0"))
	}
	size := new(big.Int).Abs(m)
	_, x = t.divide(x, size)
	// The memory depends on the modulus alone, but there is a multiplication for each bit of the power.
	raise := func() { z = z.Exp(x, y, size) }
	if y.BitLen() > longPowerBits {
		t.Reserve(m.BitLen(), powerTableBytesPerBit)
		t.Long(raise)
	} else {
		t.Heavy(m.BitLen()*min(y.BitLen()+1, 256), raise)
	}
	if z == nil {
		panic(Raise(ValueError, "base is not invertible for the given modulus"))
	}
	_, z = t.divide(z, m)
	return BigInt(z)
}
