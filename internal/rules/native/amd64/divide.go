package amd64

import (
	"math"

	"github.com/grundy-dev/grundy/internal/rules/ir"
	"github.com/grundy-dev/grundy/internal/rules/ir/ssa"
)

// The code here has rax and rdx to itself. It must never let the processor fault, as that would end the process.
// It would for a divisor of 0, and for the least number over -1.
//
// Within a loop, a small divisor's reciprocal is looked up, since a product takes a fraction of the time of a division.
// With r = 2**64 / d, rounded up, the product r*n of a 32-bit n has n / d in its upper word, and the fraction that is
// left in its lower. That is below r just if d divides n. See Lemire, Kaser and Kurz, "Faster Remainder by Direct
// Computation".
const (
	firstReciprocal = 2 // that of 1 does not fit in a word
	reciprocalCount = 4096
)

// divide gives the register that has the result.
func (f *function) divide(v *ssa.Value) register {
	a, b := f.place(v.Args[0]), f.place(v.Args[1])
	switch {
	case v.Op == ir.Quo || v.Op == ir.Rem:
		f.divideSigned(a, b)
	case !f.isInInnerLoop(v):
		f.divide32(a, b)
	case v.Op == ir.Quo32:
		done := f.loadReciprocal(a, b, func() { f.load(rdx, rax.operand()) })
		f.single(opMulWideUnsigned, rdx.operand())
		f.bind(done)
		return rdx
	default:
		done := f.loadReciprocal(a, b, func() {})
		f.instruction(opMul, rax, rdx.operand())
		f.single(opMulWideUnsigned, b)
		f.bind(done)
	}
	if v.Op == ir.Rem || v.Op == ir.Rem32 {
		return rdx
	}
	return rax
}

// isInInnerLoop does not count the main code's loop over positions.
func (f *function) isInInnerLoop(v *ssa.Value) bool {
	loop := v.Block.Loop
	return loop != nil && (loop.Outer != nil || f.Func != f.program.Main)
}

// testDivides sets the flags so that ifBelow holds just if b divides a. Both have 32 bits.
func (f *function) testDivides(a, b operand) {
	done := f.loadReciprocal(a, b, func() { f.arithmetic(compare, rdx.operand(), number(1)) })
	f.instruction(opMul, rax, rdx.operand())
	f.arithmetic(compare, rax.operand(), rdx.operand())
	f.bind(done)
}

// loadReciprocal puts a in rax, and the reciprocal of b in rdx. If the table does not have that, the code instead
// divides, runs what afterDivision writes, and goes to the label that is returned.
func (f *function) loadReciprocal(a, b operand, afterDivision func()) (done label) {
	f.usesReciprocals = true
	slow, done := f.newLabels(1), f.newLabels(1)
	f.instruction(opLea, rdx, f.inRegister(b).plus(-firstReciprocal))
	f.arithmetic(compare, rdx.operand(), number(reciprocalCount))
	f.jump(ifNotBelow, slow)
	f.loadAddress(rax, f.reciprocals)
	f.load(rdx, operand{kind: inMemory, base: rax, index: rdx, shift: ir.WordShift})
	f.load(rax, a)
	f.outOfLine = append(f.outOfLine, func() {
		f.bind(slow)
		f.divide32(a, b)
		afterDivision()
		f.jump(always, done)
	})
	return done
}

func (c *compiler) writeReciprocals() {
	c.align(wordBytes)
	c.bind(c.reciprocals)
	for i := range uint64(reciprocalCount) {
		c.put64(int64(math.MaxUint64/(firstReciprocal+i) + 1))
	}
}

// divide32, like divideSigned, leaves the quotient in rax and the remainder in rdx.
func (f *function) divide32(a, b operand) {
	f.instruction(opLoad32, rax, b)
	f.instruction(opTest, rax, rax.operand())
	f.jump(ifEqual, f.trap)
	f.load(rax, a)
	f.load(rdx, number(0))
	f.single(opDivide32, b)
}

func (f *function) divideSigned(a, b operand) {
	usual, done := f.newLabels(1), f.newLabels(1)
	f.load(rax, a)
	f.load(rdx, b)
	f.arithmetic(add, rdx.operand(), number(1))
	f.arithmetic(compare, rdx.operand(), number(1))
	f.jump(ifAbove, usual)
	f.jump(ifEqual, f.trap)
	f.single(opNegate, rax.operand()) // the divisor is -1, and rdx is 0
	f.jump(always, done)
	f.bind(usual)
	f.code = append(f.code, opExtendSign...)
	f.single(opDivide, b)
	f.bind(done)
}
