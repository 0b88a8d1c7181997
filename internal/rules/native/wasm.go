package native

import (
	"encoding/binary"
	"slices"

	"github.com/grundy-dev/grundy/internal/rules/ir"
)

// encoder writes WebAssembly in its binary format.
type encoder struct {
	bytes  []byte
	labels []*ir.Code // those open, the innermost last; nil for an if
	spare  int        // a local that no register uses
}

func (e *encoder) put(bytes ...byte) { e.bytes = append(e.bytes, bytes...) }

// number writes an unsigned number in LEB128, which is Go's varint.
func (e *encoder) number(n int) { e.bytes = binary.AppendUvarint(e.bytes, uint64(n)) }

// sized writes some bytes behind their length.
func (e *encoder) sized(content []byte) {
	e.number(len(content))
	e.put(content...)
}

// unsigned writes an opcode and its unsigned argument.
func (e *encoder) unsigned(op byte, n int) {
	e.put(op)
	e.number(n)
}

// signed writes an opcode and its argument in signed LEB128. That has seven bits to a byte, the lowest first, and sets
// the top bit of each byte but the last. The last holds a number from -64 to 63.
func (e *encoder) signed(op byte, n int64) {
	const more = 0x80
	e.put(op)
	for n < -64 || n > 63 {
		e.put(byte(n) | more)
		n >>= 7
	}
	e.put(byte(n) &^ more)
}

func (e *encoder) code(code *ir.Code) {
	for _, in := range code.Instrs {
		e.instruction(in)
		if in.To != 0 {
			e.unsigned(opLocalSet, local(in.To))
		}
	}
}

// instruction writes code that leaves any result of an instruction on the stack.
func (e *encoder) instruction(in ir.Instr) {
	switch in.Op {
	case ir.Block:
		e.nested(opBlock, in.Body, func() { e.code(in.Body) })
	case ir.Loop:
		e.nested(opLoop, in.Body, func() { e.code(in.Body) })
	case ir.Jump:
		e.jump(in)
	case ir.Call:
		e.call(in.Call)
	case ir.Exit:
		e.exit()
	case ir.MulHigh:
		e.mulHigh(in.A, in.B)
	case ir.MulHighUnsigned:
		e.mulHighUnsigned(in.A, in.B)
	case ir.TrailingZeros:
		e.countTrailingZeros(in.A)
	case ir.Store:
		e.address(in.A)
		e.operand(in.B)
		e.access(opStore, in.Offset)
	case ir.Load:
		e.address(in.A)
		e.access(opLoad, in.Offset)
	case ir.Select:
		e.operand(in.A)
		e.operand(in.B)
		e.test(in.Test)
		e.put(opSelect)
	case ir.Rem:
		e.remainder(ir.Quo, in.A, in.B)
	case ir.Rem32:
		e.remainder(ir.Quo32, in.A, in.B)
	case ir.OnesCount:
		e.operand(in.A)
		e.countOnes()
	case ir.LeadingZeros:
		e.operand(in.A)
		e.countLeadingZeros()
	default:
		e.apply(in.Op, in.A, in.B)
	}
}

// operand pushes a word.
func (e *encoder) operand(o ir.Operand) {
	if o.IsConstant() {
		e.signed(opConst64, o.Const)
		return
	}
	e.unsigned(opLocalGet, local(o.Reg))
}

// address pushes a word as an address, which has 32 bits.
func (e *encoder) address(o ir.Operand) {
	if o.IsConstant() {
		e.signed(opConst32, int64(int32(o.Const)))
		return
	}
	e.operand(o)
	e.put(opWrap)
}

// access writes a load or a store of an aligned word.
func (e *encoder) access(op byte, offset int64) {
	e.unsigned(op, ir.WordShift)
	e.number(int(offset))
}

// test pushes whether a test holds. The test must not be constant.
func (e *encoder) test(t ir.Test) {
	e.operand(t.A)
	e.operand(t.B)
	e.put(relations[t.Is])
}

// nested writes a block, a loop or an if.
func (e *encoder) nested(op byte, label *ir.Code, body func()) {
	e.put(op, typeNone)
	e.labels = append(e.labels, label)
	body()
	e.labels = e.labels[:len(e.labels)-1]
	e.put(opEnd)
}

// branch writes a jump. WebAssembly names its target by the number of open labels within that one.
func (e *encoder) branch(op byte, to *ir.Code) {
	innermost := len(e.labels) - 1
	e.unsigned(op, innermost-slices.Index(e.labels, to))
}

func (e *encoder) jump(in ir.Instr) {
	hasBody := in.Body != nil && len(in.Body.Instrs) > 0
	take := func() {
		if hasBody {
			e.code(in.Body)
		}
		e.branch(opBr, in.Label)
	}
	switch {
	case in.Test.Is == ir.Always:
		take()
	case hasBody:
		e.test(in.Test)
		e.nested(opIf, nil, take)
	default:
		e.test(in.Test)
		e.branch(opBrIf, in.Label)
	}
}

// apply pushes the result of one of the operations.
func (e *encoder) apply(op ir.Op, operands ...ir.Operand) {
	how := operations[op]
	for _, o := range operands[:how.operands] {
		e.operand(o)
		e.put(how.convert...)
	}
	e.put(how.code...)
}

// remainder pushes a - a/b*b, since on arm64 wazero 1.12 can lose the result of a remainder that it spills.
func (e *encoder) remainder(quotient ir.Op, a, b ir.Operand) {
	e.operand(a)
	e.apply(quotient, a, b)
	e.operand(b)
	e.put(opMul, opSub)
}
