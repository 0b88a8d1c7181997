package native

import (
	"runtime"

	"golang.org/x/sys/cpu"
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

// spare is a local that no register uses: register 0 stands for a constant.
const spare = 0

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
	e.unsigned(opLocalTee, spare)
	e.withConstant(opAnd, mask)
	e.unsigned(opLocalGet, spare)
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
		e.unsigned(opLocalTee, spare)
		e.unsigned(opLocalGet, spare)
		e.withConstant(opShrUnsigned, width)
		e.put(opOr)
	}
	e.withConstant(opXor, -1)
	e.countOnes()
}

// withConstant applies an operation to the word on the stack and a constant.
func (e *encoder) withConstant(op byte, constant int64) {
	e.signed(opConst64, constant)
	e.put(op)
}
