package native

import (
	"math"
	"runtime"

	"golang.org/x/sys/cpu"

	"github.com/grundy-dev/grundy/internal/rules/ir"
)

// WebAssembly can count a word's ones and its leading zeros, but wazero 1.12 does neither safely on every amd64
// processor. Where an instruction is missing, the count is written as plain arithmetic instead.
var (
	// wazero uses POPCNT without asking, which stops the program on a processor that lacks it.
	canCountOnes = runtime.GOARCH != "amd64" || cpu.X86.HasPOPCNT

	// wazero uses LZCNT just where it finds these three other features. Elsewhere it writes a branch that its
	// register allocator does not know of, which loses values. And a virtual machine may have the three without LZCNT.
	canCountZeros = runtime.GOARCH != "amd64" || cpu.X86.HasBMI1 && cpu.X86.HasBMI2 && cpu.X86.HasPOPCNT && hasLZCNT()
)

// countOnes replaces the word on the stack by the number of its ones.
func (e *encoder) countOnes() {
	if canCountOnes {
		e.put(opPopcnt)
		return
	}
	// Neighbouring fields are added until each byte holds its own count. A product then sums the bytes in the top one.
	e.addFields(1, 0x5555555555555555)
	e.addFields(2, 0x3333333333333333)
	e.addFields(4, 0x0f0f0f0f0f0f0f0f)
	e.withConstant(opMul, 0x0101010101010101)
	e.withConstant(opShrUnsigned, 56)
}

// addFields replaces the word x on the stack by x&mask + x>>width&mask.
func (e *encoder) addFields(width, mask int64) {
	e.unsigned(opLocalTee, e.spare)
	e.withConstant(opAnd, mask)
	e.unsigned(opLocalGet, e.spare)
	e.withConstant(opShrUnsigned, width)
	e.withConstant(opAnd, mask)
	e.put(opAdd)
}

// countLeadingZeros replaces the word on the stack by the number of its leading zeros.
func (e *encoder) countLeadingZeros() {
	if canCountZeros {
		e.put(opClz)
		return
	}
	// The highest one is copied into every bit below it. The zeros that are left are the leading ones.
	for width := int64(1); width < 64; width *= 2 {
		e.unsigned(opLocalTee, e.spare)
		e.unsigned(opLocalGet, e.spare)
		e.withConstant(opShrUnsigned, width)
		e.put(opOr)
	}
	e.withConstant(opXor, -1)
	e.countOnes()
}

// countTrailingZeros pushes the number of ones in (x-1) &^ x. wazero's own count has the fault of its leading one.
func (e *encoder) countTrailingZeros(x ir.Operand) {
	e.operand(x)
	e.withConstant(opSub, 1)
	e.operand(x)
	e.withConstant(opXor, -1)
	e.put(opAnd)
	e.countOnes()
}

// mulHighUnsigned pushes the upper word of a product, which WebAssembly must make from the products of halves.
func (e *encoder) mulHighUnsigned(a, b ir.Operand) {
	const half = 32
	low := func() { e.withConstant(opAnd, math.MaxUint32) }
	high := func() { e.withConstant(opShrUnsigned, half) }
	product := func(halfOfA, halfOfB func()) {
		e.operand(a)
		halfOfA()
		e.operand(b)
		halfOfB()
		e.put(opMul)
	}
	// The two middle products are added one at a time, so that neither sum overflows.
	product(low, low)
	high()
	product(high, low)
	e.put(opAdd)
	e.unsigned(opLocalTee, e.spare)
	low()
	product(low, high)
	e.put(opAdd)
	high()
	e.unsigned(opLocalGet, e.spare)
	high()
	e.put(opAdd)
	product(high, high)
	e.put(opAdd)
}

// mulHigh pushes the upper word of a signed product: the unsigned one, less each factor if the other is negative.
func (e *encoder) mulHigh(a, b ir.Operand) {
	const signBit = 63
	e.mulHighUnsigned(a, b)
	for _, factors := range [][2]ir.Operand{{a, b}, {b, a}} {
		e.operand(factors[0])
		e.withConstant(opShr, signBit)
		e.operand(factors[1])
		e.put(opAnd, opSub)
	}
}

// withConstant applies an operation to the word on the stack and a constant.
func (e *encoder) withConstant(op byte, constant int64) {
	e.signed(opConst64, constant)
	e.put(op)
}
