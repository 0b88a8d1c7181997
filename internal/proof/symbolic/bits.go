package symbolic

import (
	"github.com/grundy-dev/grundy/internal/maths/automaton"
	"github.com/grundy-dev/grundy/internal/proof/arith"
	"github.com/grundy-dev/grundy/internal/python/syntax"
)

// truthTable is an operation on two bits, in the form that arith.Bitwise takes:
//
//	bit of the table    3  2  1  0
//	a                   1  1  0  0
//	b                   1  0  1  0
//	a & b               1  0  0  0
type truthTable int64

var truthTables = map[syntax.Operator]truthTable{
	syntax.BitAnd: arith.BitAnd,
	syntax.BitOr:  arith.BitOr,
	syntax.BitXor: arith.BitXor,
}

// bitPair is a bit of each operand.
type bitPair struct{ a, b int64 }

// bitPairs are in the order of a truth table's bits.
var bitPairs = []bitPair{{0, 0}, {0, 1}, {1, 0}, {1, 1}}

func (t truthTable) of(bits bitPair) int64 { return (int64(t) >> (2*bits.a + bits.b)) & 1 }

func isBitwise(op syntax.Operator) bool {
	_, found := truthTables[op]
	return found
}

// bitwiseOfBools gives a & b, a | b or a ^ b, which for two bools is a bool.
func bitwiseOfBools(op syntax.Operator, a, b *arith.Cond) *arith.Cond {
	switch op {
	case syntax.BitAnd:
		return arith.And(a, b)
	case syntax.BitOr:
		return arith.Or(a, b)
	}
	return arith.Choose(a, arith.Not(b), b)
}

// bitwiseOfTerms gives a & b, a | b or a ^ b. Two common uses of & have cheaper forms.
func (m *machine) bitwiseOfTerms(op syntax.Operator, a, b arith.Term) arith.Term {
	if op == syntax.BitAnd {
		if a.Same(b.Times(-1)) {
			return arith.LowestBit(a)
		}
		// A mask of k ones keeps the lowest k bits. Those are the remainder by 2**k, also for a negative number.
		mask, isConstant := b.Constant()
		if isConstant && mask >= 0 && mask&(mask+1) == 0 {
			return m.divide(syntax.Mod, a, mask+1)
		}
	}
	return signedBitwise(truthTables[op], a, b)
}

// signedBitwise combines two terms of any sign bit by bit, though arith.Bitwise takes no negative number.
//
// To Python a number goes on to the left for ever with its sign bit, which is 1 if it is negative. The complement
// ~n = -n - 1 has every bit flipped, so that of a negative number is not negative:
//
//	 n = -6    ...1111010
//	~n =  5    ...0000101
//
// There is a case for each pair of signs. In it the result's sign bit is the table's entry for the two sign bits.
// Each of the three numbers that is negative is replaced by its complement, and the table is changed to make up for the
// flipped bits. For example, with a < 0 <= b, a | b is ~(~a & ~b), which is the complement of "~a and not b".
func signedBitwise(table truthTable, a, b arith.Term) arith.Term {
	var result arith.Term
	for i, signs := range bitPairs {
		naturalA := complementIf(signs.a, a)
		naturalB := complementIf(signs.b, b)
		natural := arith.Bitwise(int64(table.forSigns(signs)), naturalA, naturalB)
		inThisCase := complementIf(table.of(signs), natural)
		if i == 0 {
			result = inThisCase // where no later case holds, this one does
			continue
		}
		zero := arith.Number(0)
		hasSigns := arith.And(arith.AtMost(zero, naturalB), arith.AtMost(zero, naturalA))
		result = arith.If(hasSigns, inThisCase, result)
	}
	return result
}

// forSigns gives the table that does the same work where each negative operand, and a negative result, is complemented.
// It gives 0 for two zeros, so that its result has an end.
func (t truthTable) forSigns(signs bitPair) truthTable {
	resultSign := t.of(signs)
	var changed truthTable
	for i, bits := range bitPairs {
		original := bitPair{bits.a ^ signs.a, bits.b ^ signs.b}
		changed |= truthTable(t.of(original)^resultSign) << i
	}
	return changed
}

// complement gives ~t.
func complement(t arith.Term) arith.Term { return t.Times(-1).Shift(-1) }

func complementIf(sign int64, t arith.Term) arith.Term {
	if sign == 1 {
		return complement(t)
	}
	return t
}

// bitCount is of.bit_count() + plus, or of.bit_length() + plus. An automaton cannot give such a count as a number,
// since it has only so many states to count with. But it can compare it with a constant, and find its remainder by one.
type bitCount struct {
	of       arith.Term // not negative
	isLength bool
	plus     int64
}

// mostBitsCounted keeps a count within an int. It hides nothing, since an automaton refuses to count nearly so far.
const mostBitsCounted = 1 << 20

// passes says where the count passes a test. The automaton counts up to limit, and from there goes round the last
// cycle counts, so the test must repeat in the same way.
func (c bitCount) passes(limit, cycle int64, test func(count int64) bool) *arith.Cond {
	return arith.Tally(automaton.Binary, c.of, c.isLength, int(limit), int(cycle), func(bits int) bool {
		return test(int64(bits) + c.plus)
	})
}

// modulo gives c % n, for a small n above 0.
func (c bitCount) modulo(n int64) arith.Term {
	remainder := arith.Number(0)
	for r := int64(1); r < n; r++ {
		leavesR := c.passes(n-1, n, func(count int64) bool { return (count-r)%n == 0 })
		remainder = arith.If(leavesR, arith.Number(r), remainder)
	}
	return remainder
}

// compareBitCount compares a count of bits with a number that has few values.
func (m *machine) compareBitCount(c bitCount, other value, holds func(count, n int64) bool) *arith.Cond {
	result, ok := m.byCases(m.term(other), func(n int64) value {
		// All counts above n compare alike, so the automaton need count no further than the first of them.
		limit := min(max(n-c.plus, 0)+1, mostBitsCounted)
		return c.passes(limit, 1, func(count int64) bool { return holds(count, n) })
	})
	if !ok {
		m.refuse("this use of a count of bits")
	}
	return m.truth(result)
}
