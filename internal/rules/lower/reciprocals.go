package lower

import (
	"github.com/grundy-dev/grundy/internal/rules/ir"
)

// In a boxed program the bounds of a divisor are often narrow, as when the rules try each d up to the root of n.
// To look up its reciprocal and multiply is then several times as quick as to divide.

// mostTabledDivisor keeps the table of reciprocals within the cache.
const mostTabledDivisor = 1 << 13

// hasTabledReciprocal reports whether timesTabledReciprocal can give a // b.
func (l *lowering) hasTabledReciprocal(a, b *value) bool {
	const mostDividend = 1 << 48
	return l.boxing != nil && !b.fixed() && a.within(bounds{0, mostDividend}) && b.within(bounds{0, mostTabledDivisor})
}

// timesTabledReciprocal divides by a number that is not 0. With m = floor(2^63 / b) + 1, the quotient a*m / 2^63 is
// above a / b by at most a / 2^63, which is less than 1 / b. So both have the same whole part.
func (l *lowering) timesTabledReciprocal(a, b *value) ir.Operand {
	if l.boxing.reciprocals.length <= b.high {
		l.boxing.reciprocals = dataTable{address: ir.DataAt + bytesOf(len(l.program.Data)), length: b.high + 1}
		for divisor := range uint64(b.high + 1) {
			l.program.Data = append(l.program.Data, int64(1<<63/max(divisor, 1)+1))
		}
	}
	reciprocal := l.load(l.op(ir.Add, l.toBytes(b.word), ir.Constant(l.boxing.reciprocals.address)), 0)
	return l.op(ir.MulHighUnsigned, l.op(ir.Shl, a.word, one), reciprocal)
}

// dataTable is some words of the program's data.
type dataTable struct{ address, length int64 }
