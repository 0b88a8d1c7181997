package native

import (
	"encoding/binary"
	"slices"

	"github.com/grundy-dev/grundy/internal/rules/lower"
)

// The WebAssembly opcodes that are used by name.
const (
	opBlock, opLoop, opIf, opEnd   = 0x02, 0x03, 0x04, 0x0b
	opBr, opBrIf, opSelect         = 0x0c, 0x0d, 0x1b
	opLocalGet, opLocalSet         = 0x20, 0x21
	opLoad, opStore                = 0x29, 0x37
	opConst32, opConst64           = 0x41, 0x42
	opSub, opMul, opOr             = 0x7d, 0x7e, 0x84
	opAdd, opAnd, opXor            = 0x7c, 0x83, 0x85
	opShrUnsigned, opLocalTee      = 0x88, 0x22
	opClz, opPopcnt                = 0x79, 0x7b
	opWrap, opExtend               = 0xa7, 0xad
	opBitsOfFloat, opFloatFromBits = 0xbd, 0xbf

	noResult = 0x40
	int64s   = 0x7e
)

// operation says how to run a lower.Op: what turns each operand into the type
// that its code takes, and that code, which leaves 64 bits.
type operation struct {
	operands int
	convert  []byte
	code     []byte
}

func integers(code byte) operation { return operation{2, nil, []byte{code}} }
func narrow(code byte) operation   { return operation{2, []byte{opWrap}, []byte{code, opExtend}} }

func floats(operands int, code ...byte) operation {
	return operation{operands, []byte{opFloatFromBits}, code}
}

var operations = [...]operation{
	lower.Copy: {operands: 1},
	lower.Add:  integers(opAdd), lower.Sub: integers(opSub), lower.Mul: integers(opMul), lower.Quo: integers(0x7f),
	// wazero 1.12 fuses an and with its comparison against 0, and gets 0 < a&b wrong. An or with 0 keeps them apart.
	lower.And: {2, nil, []byte{opAnd, opConst64, 0, opOr}},
	lower.Or:  integers(opOr), lower.Xor: integers(opXor), lower.Shl: integers(0x86), lower.Shr: integers(0x87),
	lower.Quo32:    narrow(0x6e),
	lower.FloatAdd: floats(2, 0xa0, opBitsOfFloat), lower.FloatSub: floats(2, 0xa1, opBitsOfFloat),
	lower.FloatMul: floats(2, 0xa2, opBitsOfFloat), lower.FloatDiv: floats(2, 0xa3, opBitsOfFloat),
	lower.FloatSqrt: floats(1, 0x9f, opBitsOfFloat), lower.FloatFloor: floats(1, 0x9c, opBitsOfFloat), lower.FloatCeil: floats(1, 0x9b, opBitsOfFloat),
	lower.FloatLess: floats(2, 0x63, opExtend), lower.FloatEqual: floats(2, 0x61, opExtend),
	lower.ToFloat: {1, nil, []byte{0xb9, opBitsOfFloat}}, lower.FromFloat: floats(1, 0xfc, 0x06),
}

var relations = [...]byte{lower.Equal: 0x51, lower.NotEqual: 0x52, lower.Less: 0x53, lower.NotLess: 0x59, lower.Below: 0x54, lower.NotBelow: 0x5a}

// encoder writes the body of a function.
type encoder struct {
	bytes  []byte
	labels []*lower.Code // those open, the innermost last; nil for an if
}

func (e *encoder) put(bytes ...byte) { e.bytes = append(e.bytes, bytes...) }

func (e *encoder) unsigned(op byte, n int) {
	e.bytes = binary.AppendUvarint(append(e.bytes, op), uint64(n))
}

func (e *encoder) signed(op byte, n int64) {
	for e.put(op); n < -64 || n > 63; n >>= 7 {
		e.put(byte(n) | 0x80)
	}
	e.put(byte(n) & 0x7f)
}

func (e *encoder) operand(o lower.Operand) {
	if o.Reg == 0 {
		e.signed(opConst64, o.Const)
	} else {
		e.unsigned(opLocalGet, int(o.Reg))
	}
}

func (e *encoder) address(o lower.Operand) {
	if o.Reg == 0 {
		e.signed(opConst32, int64(int32(o.Const)))
	} else {
		e.operand(o)
		e.put(opWrap)
	}
}

func (e *encoder) test(t lower.Test) {
	e.operand(t.A)
	e.operand(t.B)
	e.put(relations[t.Is])
}

func (e *encoder) nested(op byte, label *lower.Code, body func()) {
	e.put(op, noResult)
	e.labels = append(e.labels, label)
	body()
	e.labels = e.labels[:len(e.labels)-1]
	e.put(opEnd)
}

func (e *encoder) branch(op byte, to *lower.Code) {
	e.unsigned(op, len(e.labels)-1-slices.Index(e.labels, to))
}

func (e *encoder) jump(in lower.Instr) {
	take := func() {
		if in.Body != nil {
			e.code(in.Body)
		}
		e.branch(opBr, in.Label)
	}
	if in.Test.Is == lower.Always {
		take()
	} else if e.test(in.Test); in.Body == nil || len(in.Body.Instrs) == 0 {
		e.branch(opBrIf, in.Label)
	} else {
		e.nested(opIf, nil, take)
	}
}

func (e *encoder) apply(op lower.Op, operands ...lower.Operand) {
	how := operations[op]
	for _, o := range operands[:how.operands] {
		e.operand(o)
		e.put(how.convert...)
	}
	e.put(how.code...)
}

// remainder writes a - a/b*b, since on arm64 wazero 1.12 can lose the result of a remainder that it spills.
func (e *encoder) remainder(in lower.Instr) {
	e.operand(in.A)
	e.apply(in.Op-lower.Rem+lower.Quo, in.A, in.B)
	e.operand(in.B)
	e.put(opMul, opSub)
}

func (e *encoder) code(code *lower.Code) {
	const aligned = 3
	for _, in := range code.Instrs {
		switch in.Op {
		case lower.Block:
			e.nested(opBlock, in.Body, func() { e.code(in.Body) })
		case lower.Loop:
			e.nested(opLoop, in.Body, func() { e.code(in.Body) })
		case lower.Jump:
			e.jump(in)
		case lower.Store:
			e.address(in.A)
			e.operand(in.B)
			e.put(opStore)
			e.unsigned(aligned, int(in.Offset))
		case lower.Load:
			e.address(in.A)
			e.put(opLoad)
			e.unsigned(aligned, int(in.Offset))
		case lower.Select:
			e.operand(in.A)
			e.operand(in.B)
			e.test(in.Test)
			e.put(opSelect)
		case lower.Rem, lower.Rem32:
			e.remainder(in)
		case lower.OnesCount:
			e.operand(in.A)
			e.countOnes()
		case lower.LeadingZeros:
			e.operand(in.A)
			e.countLeadingZeros()
		default:
			e.apply(in.Op, in.A, in.B)
		}
		if in.To != 0 {
			e.unsigned(opLocalSet, int(in.To))
		}
	}
}

// encode writes a module with one page of memory and one function, "expand", of no parameters.
func encode(program *lower.Program) []byte {
	body := &encoder{labels: []*lower.Code{program.Code}}
	body.unsigned(1, program.Registers+1)
	body.put(int64s)
	body.code(program.Code)
	body.put(opEnd)
	functions := new(encoder)
	functions.unsigned(1, len(body.bytes))
	functions.put(body.bytes...)

	module := &encoder{bytes: []byte("\x00asm\x01\x00\x00\x00")}
	for _, section := range []struct {
		id      byte
		content string
	}{
		{1, "\x01\x60\x00\x00"},       // types: one, with no parameter or result
		{3, "\x01\x00"},               // functions: one, of that type
		{5, "\x01\x00\x01"},           // memories: one, of a page at least
		{7, "\x01\x06expand\x00\x00"}, // exports: that function
		{10, string(functions.bytes)},
	} {
		module.unsigned(section.id, len(section.content))
		module.put([]byte(section.content)...)
	}
	return module.bytes
}
