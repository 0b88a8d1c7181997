package lower

import (
	"math"
	"math/big"

	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/rules/ir"
	"github.com/grundy-dev/grundy/internal/rules/shape"
)

// A long is an int of two words, such as the mask of a board of more than 63 cells. It is high * 2**63 + low, as
// shape.Long has it: low is never negative, so a carry out of it shows in its top bit.
//
// This file converts and compares longs, and long_arith.go has their operators. Code that needs an int of one word
// gets it from asInt, which gives up if a long is too large.

// promotion says which operators give a long where their result may not fit one word. The others give up then.
type promotion uint8

const (
	promoteNothing promotion = iota
	promoteShifts            // and powers; this is for rules that have longs in their positions or their constants
	promoteAll               // products and sums too
)

const lowBits = shape.LongLowBits

var lowMask = ir.Constant(math.MaxInt64)

func longValue(high *value, low ir.Operand) *value {
	return &value{kind: longKind, items: []*value{number(high.word, high.bounds), number(low, anyNatural)}}
}

// longType gives that of the longs whose high word is within some bounds.
func longType(high bounds) *typ {
	return compound(longKind, noFlavour, &typ{kind: intKind, bounds: high}, &typ{kind: intKind, bounds: anyNatural})
}

func (v *value) isInteger() bool { return v.kind == intKind || v.kind == longKind }

// openIfBig makes a long of a constant that is too large for an int, if it fits. It gives any other value as it is.
func (l *lowering) openIfBig(v *value) *value {
	if !v.isConstantOf(eval.KindBig) {
		return v
	}
	high, low, fits := shape.SplitLong(v.constant.BigInt())
	if !fits {
		return v
	}
	if l.guesses.promotion == promoteNothing {
		l.guesses.promotion = promoteShifts
		startAgain()
	}
	return longValue(integer(high), ir.Constant(low))
}

// longParts gives the words of an int or a long.
func (l *lowering) longParts(v *value) (high *value, low ir.Operand) {
	if v.kind == longKind {
		return v.items[0], v.items[1].word
	}
	if n, known := v.known(); known {
		return integer(n >> lowBits), ir.Constant(n & math.MaxInt64)
	}
	if v.low >= 0 {
		return integer(0), v.word
	}
	return l.shiftRight(v, integer(lowBits)), l.op(ir.And, v.word, lowMask)
}

// fitsWord gives the condition that an int or a long fits one word: that its high word is only its sign.
func (l *lowering) fitsWord(v *value) ir.Test {
	high, _ := l.longParts(v)
	if high.within(bounds{-1, 0}) {
		return alwaysHolds
	}
	return ir.Compare(ir.Below, l.op(ir.Add, high.word, one), ir.Constant(2))
}

// lowWord gives an int or a long as an int, which is right only where it fits.
func (l *lowering) lowWord(v *value) *value {
	if v.kind == intKind {
		return v
	}
	high, low := l.longParts(v)
	if high.low >= 0 {
		return number(low, anyNatural)
	}
	return number(l.united(l.shiftedLeft(high.word, ir.Constant(lowBits)), low), anyInt)
}

// narrowed gives a long as an int, and gives up where it does not fit. It gives any other value as it is.
func (l *lowering) narrowed(v *value) *value {
	if v.kind != longKind {
		return v
	}
	l.giveUpIf(l.fitsWord(v).Not())
	return l.lowWord(v)
}

// asInteger is asInt, but leaves a long as it is.
func (l *lowering) asInteger(v *value) *value {
	v = l.openIfBig(l.notNone(v))
	if v.kind == longKind {
		return v
	}
	return l.asInt(v)
}

// simplest gives a long as an int if its bounds say that it fits.
func (l *lowering) simplest(v *value) *value {
	if high, _ := l.longParts(v); high.within(bounds{-1, 0}) {
		return l.lowWord(v)
	}
	return v
}

// joinWithLong gives the type of an int or a long. A long cannot say that it is a bool.
func joinWithLong(anInt, long *typ) *typ {
	if anInt.flavour != plainInt {
		return nil
	}
	return longType(long.items[0].union(bounds{anInt.low >> lowBits, 0}))
}

func (l *lowering) longWords(v *value) []ir.Operand {
	high, low := l.longParts(v)
	return []ir.Operand{high.word, low}
}

// undressLong gives the tuple of an int's words. It gives up on a bool, which would be read back as an int.
func (l *lowering) undressLong(v *value) *value {
	v = l.open(v)
	if v.flavour != plainInt || !v.isInteger() {
		l.giveUp()
	}
	high, low := l.longParts(v)
	return tuple(number(high.word, high.bounds), number(low, anyNatural))
}

// jumpByLongOrder is jumpByOrder for two ints or longs.
func (l *lowering) jumpByLongOrder(a, b *value, less, greater *label) {
	aHigh, aLow := l.longParts(a)
	bHigh, bLow := l.longParts(b)
	l.jumpByOrder(aHigh, bHigh, less, greater)
	l.jumpByOrder(number(aLow, anyNatural), number(bLow, anyNatural), less, greater)
}

// longsDiffer is Python's a != b, for two ints or longs.
func (l *lowering) longsDiffer(a, b *value) ir.Test {
	return l.anyBit(l.combineWords(eval.Xor, l.longWords(a), l.longWords(b)))
}

// longMagnitude is Python's abs.
func (l *lowering) longMagnitude(v *value) *value {
	high, _ := l.longParts(v)
	return l.choose(func(give func(*value)) {
		l.when(relate(ir.Less, high, integer(0)), func() { give(l.longDifference(integer(0), v)) })
		give(v)
	})
}

// bitCount is Python's, for an int or a long.
func (l *lowering) bitCount(v *value) *value {
	if v.kind == intKind {
		return l.intBitCount(v)
	}
	high, low := l.longParts(l.longMagnitude(v))
	return l.plus(l.intBitCount(high), l.intBitCount(number(low, anyNatural)))
}

// bitLength is Python's, for an int or a long.
func (l *lowering) bitLength(v *value) *value {
	if v.kind == intKind {
		return l.intBitLength(v)
	}
	high, low := l.longParts(l.longMagnitude(v))
	withHigh := l.plus(l.intBitLength(high), integer(lowBits))
	withoutHigh := l.intBitLength(number(low, anyNatural))
	return number(l.pick(l.truthOf(high), withHigh.word, withoutHigh.word), bounds{0, 2 * lowBits})
}

// mayOverflow reports whether an operator's result on two ints may not fit a word.
func mayOverflow(op eval.Op, a, b *value) bool {
	fits := true
	switch op {
	case eval.Add:
		_, fits = resultBounds(a.bounds, b.bounds, (*big.Int).Add)
	case eval.Sub:
		_, fits = resultBounds(a.bounds, b.bounds, (*big.Int).Sub)
	case eval.Mul:
		_, fits = resultBounds(a.bounds, b.bounds, (*big.Int).Mul)
	case eval.LShift:
		fits = b.high < lowBits && int64(a.bitLength())+b.high <= lowBits
	case eval.Pow:
		fits = b.high < lowBits && int64(a.bitLength()+1)*b.high < lowBits
	}
	return !fits
}
