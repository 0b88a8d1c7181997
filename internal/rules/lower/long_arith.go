package lower

import (
	"math"
	"math/bits"

	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/rules/ir"
)

// Each operator here takes ints or longs. It gives up where its result does not fit two words.

// needsLongs reports whether an operator on two values is one of this file's.
func (l *lowering) needsLongs(op eval.Op, a, b *value) bool {
	switch {
	case !a.isInteger() || !b.isInteger() || op == eval.Div || op == eval.MatMul:
		return false
	case a.kind == longKind || b.kind == longKind:
		return true
	case op == eval.LShift || op == eval.Pow:
		return l.guesses.promotion >= promoteShifts && mayOverflow(op, a, b)
	}
	return l.guesses.promotion == promoteAll && mayOverflow(op, a, b)
}

func (l *lowering) longArithmetic(op eval.Op, a, b *value) *value {
	switch op {
	case eval.Add:
		return l.longSum(a, b)
	case eval.Sub:
		return l.longDifference(a, b)
	case eval.Mul:
		return l.longProduct(a, b)
	case eval.FloorDiv:
		return l.longDivision(a, b).items[0]
	case eval.Mod:
		return l.longDivision(a, b).items[1]
	case eval.And:
		return l.longBitwise(ir.And, a, b)
	case eval.Or:
		return l.longBitwise(ir.Or, a, b)
	case eval.Xor:
		return l.longBitwise(ir.Xor, a, b)
	case eval.LShift:
		return l.longShiftLeft(a, l.asInt(b))
	case eval.RShift:
		return l.longShiftRight(a, l.asInt(b))
	}
	return l.longPower(a, l.asInt(b))
}

// splitCarry takes the result of adding or subtracting two low words. It gives the new low word, and the carry.
func (l *lowering) splitCarry(word ir.Operand) (low ir.Operand, carry *value) {
	return l.op(ir.And, word, lowMask), number(l.op(ir.ShrUnsigned, word, ir.Constant(lowBits)), anyBool)
}

func (l *lowering) longSum(a, b *value) *value {
	aHigh, aLow := l.longParts(a)
	bHigh, bLow := l.longParts(b)
	low, carry := l.splitCarry(l.op(ir.Add, aLow, bLow))
	return longValue(l.plus(l.plus(aHigh, bHigh), carry), low)
}

func (l *lowering) longDifference(a, b *value) *value {
	aHigh, aLow := l.longParts(a)
	bHigh, bLow := l.longParts(b)
	low, borrow := l.splitCarry(l.op(ir.Sub, aLow, bLow))
	return longValue(l.minus(l.minus(aHigh, bHigh), borrow), low)
}

func (l *lowering) longBitwise(op ir.Op, a, b *value) *value {
	if op == ir.And && a.kind == intKind {
		a, b = b, a
	}
	aHigh, aLow := l.longParts(a)
	if op == ir.And && b.kind == intKind && b.low >= 0 { // as in mask >> i & 1, which keeps its close bounds so
		return number(l.op(ir.And, aLow, b.word), bounds{0, b.high})
	}
	bHigh, bLow := l.longParts(b)
	return l.simplest(longValue(l.bitwise(op, aHigh, bHigh), l.op(op, aLow, bLow)))
}

// byShiftCount lowers a shift in two ways: by less than a low word's bits, and by those and some more.
func (l *lowering) byShiftCount(count *value, near, far func(count *value) *value) *value {
	count = l.limited(count, anyNatural)
	return l.simplest(l.choose(func(give func(*value)) {
		l.when(relate(ir.Less, count, integer(lowBits)), func() {
			give(near(number(count.word, count.intersection(bounds{0, lowBits - 1}))))
		})
		beyond := number(count.word, count.intersection(bounds{lowBits, math.MaxInt64}))
		give(far(l.minus(beyond, integer(lowBits))))
	}))
}

func (l *lowering) longShiftLeft(a, count *value) *value {
	near := func(count *value) *value {
		high, low := l.longParts(a)
		shiftedHigh := l.shiftLeft(high, count)
		carried := l.shiftRight(number(low, anyNatural), l.minus(integer(lowBits), count))
		return longValue(l.bitwise(ir.Or, shiftedHigh, carried), l.op(ir.And, l.shiftedLeft(low, count.word), lowMask))
	}
	far := func(more *value) *value { return longValue(l.shiftLeft(l.asInt(a), more), zero) }
	return l.byShiftCount(count, near, far)
}

func (l *lowering) longShiftRight(a, count *value) *value {
	high, low := l.longParts(a)
	near := func(count *value) *value {
		carried := l.shiftedLeft(high.word, l.minus(integer(lowBits), count).word)
		newLow := l.united(l.shiftedRight(low, count.word), l.op(ir.And, carried, lowMask))
		return longValue(l.shiftRight(high, count), newLow)
	}
	far := func(more *value) *value { return l.shiftRight(high, more) }
	return l.byShiftCount(count, near, far)
}

// longProduct gives up unless one of the two fits a word. If neither did, their product would not fit two.
func (l *lowering) longProduct(a, b *value) *value {
	if a.kind == intKind {
		a, b = b, a
	}
	return l.choose(func(give func(*value)) {
		l.when(l.fitsWord(b), func() { give(l.timesWord(a, l.lowWord(b))) })
		give(l.timesWord(b, l.asInt(a)))
	})
}

func (l *lowering) timesWord(a, factor *value) *value {
	high, low := l.longParts(a)
	// The low word's product has at most 126 bits. The machine splits it after 64 of them, and a long after 63.
	upper := l.op(ir.MulHigh, low, factor.word)
	newLow, top := l.splitCarry(l.op(ir.Mul, low, factor.word))
	carried := number(l.op(ir.Or, l.op(ir.Shl, upper, one), top.word), anyInt)
	return longValue(l.plus(l.product(high, factor), carried), newLow)
}

// longRegisters holds a long from one turn of a loop to the next.
type longRegisters []ir.Operand

func (l *lowering) newLongRegisters(first *value) longRegisters {
	registers := l.registers(2)
	l.assign(registers, l.longWords(first))
	return registers
}

func (r longRegisters) value() *value { return longValue(number(r[0], anyInt), r[1]) }

func (l *lowering) longPower(base, exponent *value) *value {
	const mostExponent = 1 << 20
	if base.kind == intKind && base.is(2) {
		return l.longShiftLeft(integer(1), exponent)
	}
	result := l.newLongRegisters(integer(1))
	l.eachIndex(l.limited(exponent, bounds{0, mostExponent}), func(*value) {
		l.assign(result, l.longWords(l.longProduct(result.value(), base)))
	})
	return result.value()
}

// longDivision is Python's divmod. It gives up on a negative divisor, unless both fit a word.
func (l *lowering) longDivision(a, b *value) *value {
	if by, known := b.known(); known && isPowerOfTwo(by) {
		exponent := integer(int64(bits.TrailingZeros64(uint64(by))))
		return tuple(l.longShiftRight(a, exponent), l.longBitwise(ir.And, a, integer(by-1)))
	}
	both := l.choose(func(give func(*value)) {
		l.block(func(large *label) {
			l.jumpIf(l.fitsWord(a).Not(), large)
			l.jumpIf(l.fitsWord(b).Not(), large)
			x, y := l.lowWord(a), l.lowWord(b)
			give(tuple(l.floorDiv(x, y), l.modulo(x, y)))
		})
		give(l.divideLarge(a, b))
	})
	if b.kind == intKind { // the remainder is smaller than that
		return tuple(both.items[0], l.lowWord(both.items[1]))
	}
	return both
}

// divideLarge takes a dividend of either sign. A negative one is divided as its complement, -1 - a, whose quotient is
// the complement of its own, and whose remainder is counted from the other end.
func (l *lowering) divideLarge(a, b *value) *value {
	high, _ := l.longParts(a)
	sign := l.shiftRight(high, integer(wordBits-1)) // -1 or 0
	both := l.divideByShifts(l.longBitwise(ir.Xor, a, sign), b)
	quotient := l.longBitwise(ir.Xor, both.items[0], sign)
	remainder := l.longSum(l.longBitwise(ir.Xor, both.items[1], sign), l.longBitwise(ir.And, b, sign))
	return tuple(quotient, remainder)
}

// divideByShifts is long division in base 2: the divisor starts level with the dividend, and moves right by a bit at
// each turn. It is taken from the rest wherever it fits. The dividend must not be negative.
func (l *lowering) divideByShifts(a, b *value) *value {
	l.giveUpIf(l.less(b, integer(1)))
	places := l.greatest(l.minus(l.bitLength(a), l.bitLength(b)), integer(0))
	divisor := l.newLongRegisters(l.longShiftLeft(b, places))
	rest := l.newLongRegisters(a)
	quotient := l.newLongRegisters(integer(0))
	l.eachIndex(l.plus(places, integer(1)), func(*value) {
		l.assign(quotient, l.longWords(l.longSum(quotient.value(), quotient.value())))
		l.when(l.less(rest.value(), divisor.value()).Not(), func() {
			l.assign(rest, l.longWords(l.longDifference(rest.value(), divisor.value())))
			l.increment(quotient[1]) // it is even, so nothing is carried
		})
		l.assign(divisor, l.longWords(l.longShiftRight(divisor.value(), integer(1))))
	})
	return tuple(quotient.value(), rest.value())
}
