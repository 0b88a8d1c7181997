package amd64

import "github.com/grundy-dev/grundy/internal/rules/ir"

// opcode is the start of an instruction. Intel's manual, volume 2, has them all.
type opcode struct {
	prefix    byte
	narrow    bool // it has no REX.W, so it works on 32 bits or does not care
	code      string
	extension register // see assembler.single
}

var (
	opLoad           = opcode{code: "\x8b"}
	opLoad32         = opcode{code: "\x8b", narrow: true} // which clears the upper half, as all writes of 32 bits do
	opLoadByte       = opcode{code: "\x0f\xb6"}
	opStore          = opcode{code: "\x89"}
	opSet            = opcode{code: "\xc7"}
	opSet32          = opcode{code: "\xc7", narrow: true}
	opLea            = opcode{code: "\x8d"}
	opArithmetic     = opcode{code: "\x81"}
	opArithmeticByte = opcode{code: "\x83"}
	opTest           = opcode{code: "\x85"}
	opTestImmediate  = opcode{code: "\xf7"}
	opTestBit        = opcode{code: "\x0f\xa3"}
	opShift          = opcode{code: "\xc1"}
	opMul            = opcode{code: "\x0f\xaf"}
	opMulImmediate   = opcode{code: "\x69"}
	opNegate         = opcode{code: "\xf7", extension: 3}

	// These work on rdx and rax together.
	opMulWideUnsigned = opcode{code: "\xf7", extension: 4}
	opMulWide         = opcode{code: "\xf7", extension: 5}
	opDivide32        = opcode{code: "\xf7", extension: 6, narrow: true}
	opDivide          = opcode{code: "\xf7", extension: 7}

	opToXMM        = opcode{prefix: 0x66, code: "\x0f\x6e"}
	opFromXMM      = opcode{prefix: 0x66, code: "\x0f\x7e"}
	opClearXMM     = opcode{code: "\x0f\x57", narrow: true} // xorps
	opFloatFromInt = opcode{prefix: 0xf2, code: "\x0f\x2a"}
	opIntFromFloat = opcode{prefix: 0xf2, code: "\x0f\x2c"}
)

// The opcodes that take no ModRM byte.
const (
	opEscape      = 0x0f
	opJumpIfShort = 0x70
	opJumpIf      = 0x80 // behind opEscape
	opReturn      = 0xc3
	opCall        = 0xe8
	opJump        = 0xe9
	opJumpShort   = 0xeb
	opExtendSign  = "\x48\x99" // of rax, into rdx
)

// noOperations has, by its length, an instruction that does nothing.
var noOperations = [...]string{
	1: "\x90", "\x66\x90", "\x0f\x1f\x00", "\x0f\x1f\x40\x00", "\x0f\x1f\x44\x00\x00", "\x66\x0f\x1f\x44\x00\x00",
	"\x0f\x1f\x80\x00\x00\x00\x00", "\x0f\x1f\x84\x00\x00\x00\x00\x00",
}

// arithmeticOp is one of a family that share their forms.
type arithmeticOp uint8

const (
	add     arithmeticOp = 0
	or      arithmeticOp = 1
	and     arithmeticOp = 4
	sub     arithmeticOp = 5
	xor     arithmeticOp = 6
	compare arithmeticOp = 7
)

var arithmeticOps = [...]arithmeticOp{ir.Add: add, ir.Sub: sub, ir.And: and, ir.Or: or, ir.Xor: xor}

var arithmeticOpcodes = [...]struct{ toMemory, toRegister opcode }{
	add:     {opcode{code: "\x01"}, opcode{code: "\x03"}},
	or:      {opcode{code: "\x09"}, opcode{code: "\x0b"}},
	and:     {opcode{code: "\x21"}, opcode{code: "\x23"}},
	sub:     {opcode{code: "\x29"}, opcode{code: "\x2b"}},
	xor:     {opcode{code: "\x31"}, opcode{code: "\x33"}},
	compare: {opcode{code: "\x39"}, opcode{code: "\x3b"}},
}

var countOpcodes = [...]opcode{
	ir.LeadingZeros:  {prefix: 0xf3, code: "\x0f\xbd"},
	ir.TrailingZeros: {prefix: 0xf3, code: "\x0f\xbc"},
	ir.OnesCount:     {prefix: 0xf3, code: "\x0f\xb8"},
}

// floatOperations work on xmm0 and xmm1. Some take one more byte, which says how to round or compare.
var floatOperations = [...]struct {
	opcode
	suffix string
}{
	ir.FloatAdd:   {opcode{prefix: 0xf2, code: "\x0f\x58", narrow: true}, ""},
	ir.FloatSub:   {opcode{prefix: 0xf2, code: "\x0f\x5c", narrow: true}, ""},
	ir.FloatMul:   {opcode{prefix: 0xf2, code: "\x0f\x59", narrow: true}, ""},
	ir.FloatDiv:   {opcode{prefix: 0xf2, code: "\x0f\x5e", narrow: true}, ""},
	ir.FloatSqrt:  {opcode{prefix: 0xf2, code: "\x0f\x51", narrow: true}, ""},
	ir.FloatFloor: {opcode{prefix: 0x66, code: "\x0f\x3a\x0b", narrow: true}, "\x09"},
	ir.FloatCeil:  {opcode{prefix: 0x66, code: "\x0f\x3a\x0b", narrow: true}, "\x0a"},
	ir.FloatLess:  {opcode{prefix: 0xf2, code: "\x0f\xc2", narrow: true}, "\x01"},
	ir.FloatEqual: {opcode{prefix: 0xf2, code: "\x0f\xc2", narrow: true}, "\x00"},
}

// opCompareFloats sets the flags as for unsigned numbers, and the parity flag for a NaN.
var opCompareFloats = opcode{prefix: 0x66, code: "\x0f\x2e", narrow: true}

// vexOpcode is the start of an instruction of BMI.
type vexOpcode struct{ prefix, code byte }

var (
	opAndNot    = vexOpcode{0, 0xf2}
	opLowestBit = vexOpcode{0, 0xf3} // with one of the two extensions below
)

const (
	clearLowestBit register = 1
	keepLowestBit  register = 3
)

// shifts has each shift's extension of opShift, and its opcode for a count in a register.
var shifts = [...]struct {
	extension  register
	byRegister vexOpcode
}{
	ir.Shl:         {4, vexOpcode{1, 0xf7}},
	ir.Shr:         {7, vexOpcode{2, 0xf7}},
	ir.ShrUnsigned: {5, vexOpcode{3, 0xf7}},
}

// condition is a test of the flags. Each even one is followed by its negation.
type condition uint8

const (
	ifNoOverflow condition = 0x1
	ifBelow      condition = 0x2 // also: if the tested bit is set
	ifNotBelow   condition = 0x3
	ifEqual      condition = 0x4
	ifNotEqual   condition = 0x5
	ifNotAbove   condition = 0x6
	ifAbove      condition = 0x7
	ifNegative   condition = 0x8
	ifNatural    condition = 0x9
	ifParity     condition = 0xa
	ifLess       condition = 0xc
	ifNotLess    condition = 0xd
	ifNotGreater condition = 0xe
	ifGreater    condition = 0xf
	always       condition = 0x10
)

func (c condition) not() condition { return c ^ 1 }

// conditions has that of each relation, after a comparison of its operands in order, and of them swapped.
var conditions = [...]struct{ inOrder, swapped condition }{
	ir.Equal:    {ifEqual, ifEqual},
	ir.NotEqual: {ifNotEqual, ifNotEqual},
	ir.Less:     {ifLess, ifGreater},
	ir.NotLess:  {ifNotLess, ifNotGreater},
	ir.Below:    {ifBelow, ifAbove},
	ir.NotBelow: {ifNotBelow, ifNotAbove},
}

// opMoveIf is cmov.
func opMoveIf(when condition) opcode {
	const first = 0x40
	return opcode{code: string([]byte{opEscape, first + byte(when)})}
}

// opSetIf sets a byte to 1 or 0.
func opSetIf(when condition) opcode {
	const first = 0x90
	return opcode{code: string([]byte{opEscape, first + byte(when)}), narrow: true}
}
