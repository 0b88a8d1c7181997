package native

import (
	"math"

	"github.com/grundy-dev/grundy/internal/rules/ir"
)

// integer writes an expression of at most some depth.
func (g *generator) integer(depth int) ir.Operand {
	if depth <= 0 || g.oneIn(5) {
		const mostRecent = 4
		if len(g.recent) > 0 && g.oneIn(3) {
			return oneOf(g, g.recent[max(len(g.recent)-mostRecent, 0):]...)
		}
		return oneOf(g, g.variable(), g.variable(), ir.Constant(g.number()))
	}
	result := g.operation(depth - 1)
	g.recent = append(g.recent, result)
	return result
}

func (g *generator) operation(depth int) ir.Operand {
	if g.countsBits && g.oneIn(3) {
		return g.op(oneOf(g, ir.LeadingZeros, ir.TrailingZeros, ir.OnesCount), g.integer(depth), zero)
	}
	switch g.IntN(16) {
	case 0:
		return g.op(oneOf(g, ir.Copy, ir.Copy, ir.LeadingZeros, ir.TrailingZeros, ir.OnesCount), g.integer(depth), zero)
	case 1, 2:
		return g.division(depth)
	case 3:
		return g.result(ir.Instr{Op: ir.Select, A: g.integer(depth), B: g.integer(depth), Test: g.test(depth)})
	case 4:
		return g.result(ir.Instr{Op: ir.Load, A: g.address(depth, g.oneIn(2)), Offset: g.offset()})
	case 5:
		return g.op(oneOf(g, ir.FromFloat, ir.FloatLess, ir.FloatEqual), g.float(depth), g.float(depth))
	case 6, 7, 8:
		return g.idiom(g.integer(depth), g.integer(depth))
	}
	op := oneOf(g, ir.Add, ir.Sub, ir.Mul, ir.And, ir.And, ir.Or, ir.Xor, ir.Shl, ir.Shr, ir.ShrUnsigned)
	if g.oneIn(20) {
		op = oneOf(g, ir.MulHigh, ir.MulHighUnsigned)
	}
	return g.op(op, g.integer(depth), g.integer(depth))
}

// idiom writes one of the forms that the optimiser or a back end looks for.
func (g *generator) idiom(x, y ir.Operand) ir.Operand {
	n, count := ir.Constant(g.number()), ir.Constant(g.Int64N(oneOf[int64](g, 5, 64)))
	right := oneOf(g, ir.Shr, ir.ShrUnsigned)
	field := func() ir.Operand { return g.op(ir.And, g.op(right, x, count), ir.Constant(g.number())) }
	choose := func(a, b ir.Operand) ir.Operand {
		return g.result(ir.Instr{Op: ir.Select, Test: ir.Compare(g.relation(), x, y), A: a, B: b})
	}
	return oneOf(g,
		func() ir.Operand { return g.op(ir.And, x, g.op(ir.Sub, x, ir.Constant(1))) },
		func() ir.Operand { return g.op(ir.And, x, g.op(ir.Sub, zero, x)) },
		func() ir.Operand { return g.op(ir.And, x, g.op(ir.Xor, y, ir.Constant(-1))) },
		func() ir.Operand { return g.op(ir.And, g.op(right, x, y), ir.Constant(1)) },
		func() ir.Operand { return g.op(ir.And, x, g.op(ir.Shl, ir.Constant(1), y)) },
		func() ir.Operand { return g.op(ir.Add, g.op(ir.Add, x, g.op(ir.Shl, y, count)), n) },
		func() ir.Operand { return g.op(ir.Sub, g.op(ir.Add, g.op(ir.Add, x, y), n), g.op(ir.Add, x, count)) },
		func() ir.Operand { return g.op(ir.Add, g.op(ir.Sub, x, y), y) },
		func() ir.Operand { return g.op(oneOf(g, ir.Add, ir.And, ir.Mul), x, n) },
		func() ir.Operand { return g.op(right, g.op(ir.Shl, g.op(ir.And, x, n), count), count) },
		func() ir.Operand { return g.op(ir.Or, g.op(ir.Shl, field(), count), g.op(ir.And, x, n)) },
		func() ir.Operand {
			return g.op(ir.Or, g.op(ir.Or, g.op(ir.And, x, n), y), g.op(ir.Shl, field(), count))
		},
		field,
		func() ir.Operand { return choose(oneOf(g, x, y), oneOf(g, x, y)) },
		func() ir.Operand { return choose(ir.Constant(g.Int64N(3)), ir.Constant(g.Int64N(2))) },
	)()
}

// division never divides by 0 or -1, which could trap.
func (g *generator) division(depth int) ir.Operand {
	divisor := ir.Constant(oneOf[int64](g, 1, 2, 3, 7, 8, 10, 70, -5, math.MaxInt64-1, g.number()&^3|2))
	if g.oneIn(2) {
		even := g.op(ir.Shl, g.integer(depth), ir.Constant(1))
		divisor = g.op(ir.Or, even, ir.Constant(2))
	}
	if g.oneIn(4) { // on both sides of the end of the table of reciprocals
		divisor = g.op(ir.Add, g.op(ir.And, g.integer(depth), ir.Constant(7)), ir.Constant(oneOf[int64](g, 1, 4094)))
	}
	if g.oneIn(2) {
		low32 := func(o ir.Operand) ir.Operand { return g.op(ir.And, o, ir.Constant(math.MaxUint32)) }
		return g.op(oneOf(g, ir.Quo32, ir.Rem32), low32(g.integer(depth)), low32(divisor))
	}
	return g.op(oneOf(g, ir.Quo, ir.Rem), g.integer(depth), divisor)
}

func (g *generator) float(depth int) ir.Operand {
	if depth <= 0 || g.oneIn(2) {
		converted := g.op(ir.ToFloat, g.integer(depth), zero)
		return oneOf(g, converted, ir.Constant(ir.FloatWord(float64(g.number())/4)))
	}
	op := oneOf(g, ir.FloatAdd, ir.FloatSub, ir.FloatMul, ir.FloatDiv, ir.FloatSqrt, ir.FloatFloor, ir.FloatCeil)
	return g.op(op, g.float(depth-1), g.float(depth-1))
}

func (g *generator) test(depth int) ir.Test {
	x := g.integer(depth)
	if g.oneIn(12) {
		x = g.division(0)
	}
	y := oneOf(g, zero, g.integer(depth))
	if g.oneIn(2) {
		x, y = y, x
	}
	return ir.Compare(g.relation(), x, y)
}

func (g *generator) relation() ir.Relation {
	return oneOf(g, ir.Equal, ir.NotEqual, ir.Less, ir.NotLess, ir.Below, ir.NotBelow)
}

// address is in the first half of a part, so that with any offset it lies within that.
func (g *generator) address(depth int, inTable bool) ir.Operand {
	start := func() ir.Operand {
		loaded := g.result(ir.Instr{Op: ir.Load, Offset: oneOf[int64](g, ir.HeapAt, ir.OutputAt)})
		return oneOf(g, loaded, loaded, loaded, loaded, ir.Constant(oneOf[int64](g, heapAt, outputAt)))
	}
	base := start()
	switch {
	case inTable:
		base = ir.Constant(ir.DataAt)
	case g.oneIn(8):
		base = g.result(ir.Instr{Op: ir.Select, Test: g.test(0), A: base, B: start()})
	case g.oneIn(8):
		base = g.op(ir.Add, base, g.op(ir.Sub, start(), base))
	}
	base = g.op(ir.Add, base, ir.Constant(ir.WordBytes*g.Int64N(oneOf[int64](g, 2, partWords/4))))
	if g.oneIn(2) {
		return base
	}
	index := g.op(ir.And, g.integer(depth), ir.Constant(oneOf[int64](g, 1, partWords/4-1)))
	return g.op(ir.Add, base, g.op(ir.Shl, index, ir.Constant(ir.WordShift)))
}

func (g *generator) offset() int64 {
	return ir.WordBytes * g.Int64N(oneOf[int64](g, 3, 3, partWords/2))
}

// number favours what compilers treat apart: small numbers, and those near a power of two.
func (g *generator) number() int64 {
	if g.small {
		return g.Int64N(6) - 2
	}
	power := int64(1) << g.IntN(64)
	return oneOf(g,
		0, 0, 1, -1, g.Int64N(80)-8, g.Int64N(80)-8,
		power, power-1, -power, power+1, ^power,
		int64(g.Uint64())>>g.IntN(64))
}
