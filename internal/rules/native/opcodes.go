package native

import "github.com/grundy-dev/grundy/internal/rules/ir"

// The opcodes of WebAssembly that are used. Those of ints work on 64 bits, unless their names say 32.
const (
	opBlock     = 0x02
	opLoop      = 0x03
	opIf        = 0x04
	opEnd       = 0x0b
	opBr        = 0x0c
	opBrIf      = 0x0d
	opCall      = 0x10
	opSelect    = 0x1b
	opLocalGet  = 0x20
	opLocalSet  = 0x21
	opLocalTee  = 0x22 // sets a local, and leaves the value on the stack
	opGlobalGet = 0x23
	opGlobalSet = 0x24
	opLoad      = 0x29
	opStore     = 0x37
	opConst32   = 0x41
	opConst64   = 0x42

	opEqual           = 0x51
	opNotEqual        = 0x52
	opLess            = 0x53
	opLessUnsigned    = 0x54
	opNotLess         = 0x59
	opNotLessUnsigned = 0x5a
	opFloatEqual      = 0x61
	opFloatLess       = 0x63

	opDivUnsigned32 = 0x6e
	opClz           = 0x79
	opPopcnt        = 0x7b
	opAdd           = 0x7c
	opSub           = 0x7d
	opMul           = 0x7e
	opDiv           = 0x7f
	opAnd           = 0x83
	opOr            = 0x84
	opXor           = 0x85
	opShl           = 0x86
	opShr           = 0x87
	opShrUnsigned   = 0x88

	opFloatCeil  = 0x9b
	opFloatFloor = 0x9c
	opFloatSqrt  = 0x9f
	opFloatAdd   = 0xa0
	opFloatSub   = 0xa1
	opFloatMul   = 0xa2
	opFloatDiv   = 0xa3

	opWrap          = 0xa7 // from 64 bits to 32
	opExtend        = 0xad // from 32 bits to 64, unsigned
	opFloatFromInt  = 0xb9
	opBitsOfFloat   = 0xbd
	opFloatFromBits = 0xbf

	// An int from a float, saturating, takes two bytes.
	opPrefix       = 0xfc
	opIntFromFloat = 0x06
)

// The types of WebAssembly that are used.
const (
	typeNone     = 0x40 // of a block that has no result
	typeFunction = 0x60
	typeInt32    = 0x7f
	typeInt64    = 0x7e
)

// The sections of a module that are used.
const (
	typeSection     = 1
	functionSection = 3
	memorySection   = 5
	globalSection   = 6
	exportSection   = 7
	codeSection     = 10
)

// operation says how to run an ir.Op.
type operation struct {
	operands int
	convert  []byte // turns each operand into the type that the code takes
	code     []byte // takes the operands from the stack, and leaves 64 bits
}

func onInts(operands int, code ...byte) operation {
	return operation{operands: operands, code: code}
}

func onFloats(operands int, code ...byte) operation {
	return operation{operands: operands, convert: []byte{opFloatFromBits}, code: code}
}

// operations has each ir.Op that encoder.instruction does not treat apart.
var operations = [...]operation{
	ir.Copy:  onInts(1),
	ir.Add:   onInts(2, opAdd),
	ir.Sub:   onInts(2, opSub),
	ir.Mul:   onInts(2, opMul),
	ir.Quo:   onInts(2, opDiv),
	ir.Quo32: {operands: 2, convert: []byte{opWrap}, code: []byte{opDivUnsigned32, opExtend}},
	// wazero 1.12 fuses an and with its comparison against 0, and gets 0 < a&b wrong. An or with 0 keeps them apart.
	ir.And: onInts(2, opAnd, opConst64, 0, opOr),
	ir.Or:  onInts(2, opOr),
	ir.Xor: onInts(2, opXor),
	ir.Shl: onInts(2, opShl),
	ir.Shr: onInts(2, opShr),

	ir.ShrUnsigned: onInts(2, opShrUnsigned),

	ir.FloatAdd:   onFloats(2, opFloatAdd, opBitsOfFloat),
	ir.FloatSub:   onFloats(2, opFloatSub, opBitsOfFloat),
	ir.FloatMul:   onFloats(2, opFloatMul, opBitsOfFloat),
	ir.FloatDiv:   onFloats(2, opFloatDiv, opBitsOfFloat),
	ir.FloatSqrt:  onFloats(1, opFloatSqrt, opBitsOfFloat),
	ir.FloatFloor: onFloats(1, opFloatFloor, opBitsOfFloat),
	ir.FloatCeil:  onFloats(1, opFloatCeil, opBitsOfFloat),
	ir.FloatLess:  onFloats(2, opFloatLess, opExtend),
	ir.FloatEqual: onFloats(2, opFloatEqual, opExtend),
	ir.ToFloat:    onInts(1, opFloatFromInt, opBitsOfFloat),
	ir.FromFloat:  onFloats(1, opPrefix, opIntFromFloat),
}

// relations has the opcode of each relation that compares its operands.
var relations = [...]byte{
	ir.Equal:    opEqual,
	ir.NotEqual: opNotEqual,
	ir.Less:     opLess,
	ir.NotLess:  opNotLess,
	ir.Below:    opLessUnsigned,
	ir.NotBelow: opNotLessUnsigned,
}
