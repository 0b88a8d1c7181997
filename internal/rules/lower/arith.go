package lower

import (
	"math"
	"math/big"
	"math/bits"

	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/rules/ir"
)

// relate compares two ints, and decides what their bounds decide.
func relate(is ir.Relation, a, b *value) ir.Test {
	var yes, no bool
	switch is &^ 1 {
	case ir.Equal:
		yes, no = a.word == b.word, a.high < b.low || b.high < a.low
	case ir.Less:
		yes, no = a.high < b.low, a.low >= b.high
	case ir.Below:
		yes, no = a.low >= 0 && a.high < b.low, b.low >= 0 && (a.low >= b.high || a.high < 0)
	}
	if yes {
		return ir.Test{Is: ir.Always | is&1}
	} else if no {
		return ir.Test{Is: ir.Never ^ is&1}
	}
	return ir.Compare(is, a.word, b.word)
}

func (l *lowering) boolean(test ir.Test) *value {
	if test.Is <= ir.Never {
		return truth(test.Is == ir.Always)
	}
	return &value{kind: intKind, flavour: boolean, word: l.pick(test, ir.Constant(1), ir.Constant(0)), bounds: bounds{0, 1}, test: &test}
}

// index gives an int or a bool as an int. Anything else is an error in Python.
func (l *lowering) index(v *value) *value {
	if v = l.some(v); v.kind == constantKind && v.constant.Kind() == eval.KindBig {
		l.refuse("this number does not fit in 64 bits")
	} else if v.kind != intKind {
		l.giveUp()
	}
	return number(v.word, v.bounds)
}

// limited gives up unless an int is within bounds.
func (l *lowering) limited(v *value, b bounds) *value {
	l.giveUpIf(relate(ir.Less, v, integer(b.low)))
	l.giveUpIf(relate(ir.Less, integer(b.high), v))
	return number(v.word, bounds{max(v.low, b.low), min(v.high, b.high)})
}

// corners gives the bounds of an operation that is extreme at the ends of its
// operands, and whether they fit in 64 bits.
func corners(a, b bounds, op func(z, x, y *big.Int) *big.Int) (result bounds, fits bool) {
	result, fits = bounds{math.MaxInt64, math.MinInt64}, true
	var x, y, z big.Int
	for _, first := range [2]int64{a.low, a.high} {
		for _, second := range [2]int64{b.low, b.high} {
			op(&z, x.SetInt64(first), y.SetInt64(second))
			n := z.Int64()
			if !z.IsInt64() {
				n, fits = math.MaxInt64^int64(z.Sign()>>1), false
			}
			result = bounds{min(result.low, n), max(result.high, n)}
		}
	}
	return result, fits
}

func (l *lowering) plus(a, b *value) *value {
	sum, fits := corners(a.bounds, b.bounds, (*big.Int).Add)
	if fits && sum.fixed() {
		return integer(sum.low)
	} else if a.bounds == (bounds{}) || b.bounds == (bounds{}) {
		return number(ir.Operand{Reg: a.word.Reg + b.word.Reg, Const: a.word.Const + b.word.Const}, sum)
	}
	word := l.op(ir.Add, a.word, b.word)
	switch {
	case fits:
	case b.low >= 0:
		l.giveUpIf(ir.Compare(ir.Less, word, a.word))
	case a.low >= 0:
		l.giveUpIf(ir.Compare(ir.Less, word, b.word))
	default:
		l.giveUpIf(ir.Compare(ir.Less, l.op(ir.And, l.op(ir.Xor, word, a.word), l.op(ir.Xor, word, b.word)), ir.Constant(0)))
	}
	return number(word, sum)
}

func (l *lowering) minus(a, b *value) *value {
	difference, fits := corners(a.bounds, b.bounds, (*big.Int).Sub)
	if fits && difference.fixed() {
		return integer(difference.low)
	} else if b.bounds == (bounds{}) {
		return number(a.word, a.bounds)
	}
	word := l.op(ir.Sub, a.word, b.word)
	if !fits && b.low >= 0 {
		l.giveUpIf(ir.Compare(ir.Less, a.word, word))
	} else if !fits {
		l.giveUpIf(ir.Compare(ir.Less, l.op(ir.And, l.op(ir.Xor, a.word, b.word), l.op(ir.Xor, word, a.word)), ir.Constant(0)))
	}
	return number(word, difference)
}

func (l *lowering) product(a, b *value) *value {
	if a.fixed() {
		a, b = b, a
	}
	product, fits := corners(a.bounds, b.bounds, (*big.Int).Mul)
	switch {
	case fits && product.fixed():
		return integer(product.low)
	case b.bounds == bounds{1, 1}:
		return number(a.word, a.bounds)
	case fits:
	case b.fixed() && b.low != math.MinInt64:
		most := math.MaxInt64 / max(b.low, -b.low)
		l.limited(a, bounds{-most, most})
	default: // it fits if the two have 62 bits between them
		spare := func(v *value) ir.Operand {
			return l.op(ir.LeadingZeros, l.op(ir.Xor, v.word, l.op(ir.Shr, v.word, ir.Constant(63))), ir.Operand{})
		}
		l.giveUpIf(ir.Compare(ir.Less, l.op(ir.Add, spare(a), spare(b)), ir.Constant(66)))
	}
	return number(l.op(ir.Mul, a.word, b.word), product)
}

// divide gives Python's a // b, or a % b.
func (l *lowering) divide(a, b *value, remainder bool) *value {
	l.giveUpIf(relate(ir.Equal, b, integer(0)))
	result := anyInt
	if b.low >= 0 && remainder {
		if result = (bounds{0, b.high - 1}); a.low >= 0 {
			result.high = min(result.high, a.high)
		}
	} else if b.low >= 0 {
		result, _ = corners(a.bounds, bounds{max(b.low, 1), b.high}, (*big.Int).Div)
	}
	if by, known := b.known(); known && by > 0 && by&(by-1) == 0 {
		if remainder {
			return number(l.op(ir.And, a.word, ir.Constant(by-1)), result)
		}
		return number(l.op(ir.Shr, a.word, ir.Constant(int64(bits.TrailingZeros64(uint64(by))))), result)
	} else if known && by > 0 && by < 1<<30 && a.within(bounds{0, 1<<31 - 1}) {
		// With s = 31 + ceil(log2(by)), a * ceil(2^s / by) >> s is exact below 2^31 (Granlund and Montgomery).
		shift := int64(31 + bits.Len64(uint64(by)))
		word := l.op(ir.Shr, l.op(ir.Mul, a.word, ir.Constant(1<<shift/by+1)), ir.Constant(shift))
		if remainder {
			word = l.op(ir.Sub, a.word, l.op(ir.Mul, word, b.word))
		}
		return number(word, result)
	}
	op := ir.Quo
	if remainder {
		op = ir.Rem
	}
	if a.within(bounds{0, math.MaxUint32}) && b.within(bounds{0, math.MaxUint32}) {
		return number(l.op(op+ir.Quo32-ir.Quo, a.word, b.word), result)
	} else if a.low >= 0 && b.low >= 0 {
		return number(l.op(op, a.word, b.word), result)
	}
	word := l.register()
	l.either(func(otherwise *label) {
		l.jumpIf(ir.Compare(ir.NotBelow, l.op(ir.Or, a.word, b.word), ir.Constant(1<<32)), otherwise)
	}, func() { l.update(word, op+ir.Quo32-ir.Quo, a.word, b.word) }, func() {
		l.giveUpIf(relate(ir.Equal, a, integer(math.MinInt64)))
		rest := l.op(ir.Rem, a.word, b.word)
		l.update(word, op, a.word, b.word)
		l.block(func(exact *label) {
			l.jumpIf(ir.Compare(ir.Equal, rest, ir.Constant(0)), exact)
			l.jumpIf(ir.Compare(ir.NotLess, l.op(ir.Xor, rest, b.word), ir.Constant(0)), exact)
			l.update(word, ir.Add, word, map[bool]ir.Operand{true: b.word, false: ir.Constant(-1)}[remainder])
		})
	})
	return number(word, result)
}

func (l *lowering) bitwise(op ir.Op, a, b *value) *value {
	size := func(v *value) int {
		return max(bits.Len64(uint64(max(v.high, 0))), bits.Len64(uint64(^min(v.low, -1))))
	}
	result := bounds{high: int64(uint64(1)<<max(size(a), size(b)) - 1)}
	switch {
	case op == ir.And && a.low >= 0 && b.low >= 0:
		result.high = min(a.high, b.high)
	case op == ir.And && (a.low >= 0 || b.low >= 0):
		result.high = map[bool]int64{true: a.high, false: b.high}[a.low >= 0]
	case a.low < 0 || b.low < 0:
		result.low = ^result.high
	}
	v := number(l.op(op, a.word, b.word), result)
	if a.flavour != plainInt && b.flavour != plainInt {
		v.flavour = max(a.flavour, b.flavour)
	}
	return v
}

func (l *lowering) shift(op ir.Op, a, b *value) *value {
	if op == ir.Shr {
		b = l.least(l.limited(b, bounds{0, math.MaxInt64}), integer(63))
		result, _ := corners(a.bounds, b.bounds, func(z, x, y *big.Int) *big.Int { return z.Rsh(x, uint(y.Int64())) })
		return number(l.op(ir.Shr, a.word, b.word), result)
	}
	b = l.limited(b, bounds{0, 62})
	result, fits := corners(a.bounds, b.bounds, func(z, x, y *big.Int) *big.Int { return z.Lsh(x, uint(y.Int64())) })
	word := l.op(ir.Shl, a.word, b.word)
	if !fits {
		l.giveUpIf(ir.Compare(ir.NotEqual, l.op(ir.Shr, word, b.word), a.word))
	}
	return number(word, result)
}

func (l *lowering) power(a, b *value) *value {
	if base, known := a.known(); known && base == 2 {
		return l.shift(ir.Shl, integer(1), b)
	} else if n, known := b.known(); known && 0 <= n && n <= 4 {
		result := integer(1)
		for range n {
			result = l.product(result, a)
		}
		return result
	}
	result := l.copied(ir.Constant(1))
	l.times(l.limited(b, bounds{0, 1 << 20}), func(*value) { l.set(result, l.product(number(result, anyInt), a).word) })
	return number(result, anyInt)
}

// least is Python's min of two ints.
func (l *lowering) least(a, b *value) *value {
	return flavoured(number(l.pick(relate(ir.Less, b, a), b.word, a.word), bounds{min(a.low, b.low), min(a.high, b.high)}), a, b)
}

func (l *lowering) greatest(a, b *value) *value {
	return flavoured(number(l.pick(relate(ir.Less, a, b), b.word, a.word), bounds{max(a.low, b.low), max(a.high, b.high)}), a, b)
}

// flavoured marks a new int as being one of two others.
func flavoured(v, a, b *value) *value {
	if v.flavour = a.flavour; a.flavour != b.flavour {
		v.flavour = intOrBool
	}
	return v
}

func (l *lowering) intArithmetic(op eval.Op, a, b *value) *value {
	switch op {
	case eval.Add:
		return l.plus(a, b)
	case eval.Sub:
		return l.minus(a, b)
	case eval.Mul:
		return l.product(a, b)
	case eval.FloorDiv, eval.Mod:
		return l.divide(a, b, op == eval.Mod)
	case eval.And, eval.Or, eval.Xor:
		return l.bitwise(ir.And+ir.Op(op-eval.And), a, b)
	case eval.LShift, eval.RShift:
		return l.shift(ir.Shl+ir.Op(op-eval.LShift), a, b)
	case eval.Pow:
		return l.power(a, b)
	}
	return l.floatArithmetic(op, a, b)
}

func (l *lowering) magnitude(v *value) *value {
	if v.low >= 0 {
		return number(v.word, v.bounds)
	}
	result := l.greatest(v, l.minus(integer(0), v))
	return number(result.word, bounds{0, result.high})
}

func (l *lowering) squareRoot(v *value) *value {
	v = l.limited(v, bounds{0, 1 << 62})
	root := l.op(ir.FromFloat, l.op(ir.FloatSqrt, l.op(ir.ToFloat, v.word, ir.Operand{}), ir.Operand{}), ir.Operand{})
	if v.high >= 1<<52 { // rounding may have made it one too large
		root = l.pick(ir.Compare(ir.Less, v.word, l.op(ir.Mul, root, root)), l.op(ir.Sub, root, ir.Constant(1)), root)
	}
	return number(root, bounds{0, new(big.Int).Sqrt(big.NewInt(v.high)).Int64()})
}

func (l *lowering) commonDivisor(a, b *value) *value {
	a, b = l.magnitude(a), l.magnitude(b)
	x, y, all := l.copied(a.word), l.copied(b.word), bounds{0, max(a.high, b.high, 1)}
	l.spin(func(exit *label) {
		l.jumpIf(ir.Compare(ir.Equal, y, ir.Constant(0)), exit)
		l.assign([]ir.Operand{x, y}, []ir.Operand{y, l.divide(number(x, all), number(y, all), true).word})
	})
	return number(x, all)
}
