package amd64

import "encoding/binary"

// register is the number by which an instruction names one.
type register uint8

const (
	rax register = 0
	rdx register = 2
	rsp register = 4
	rbp register = 5
	r15 register = 15

	xmm0 register = 0
	xmm1 register = 1

	noRegister register = 16

	scratch    = rax // it holds nothing from one value's code to the next
	memoryBase = r15 // it points at address 0 of the program's memory
)

// operand is a register, a word in memory or a constant. Where an instruction cannot hold a constant, it reads it
// from a pool behind the code.
type operand struct {
	kind  operandKind
	base  register // or the register itself
	index register
	shift uint8 // the index is shifted left by this, which is at most 3
	n     int64 // the constant, or what is added to the address
}

type operandKind uint8

const (
	inRegister operandKind = iota + 1
	inMemory
	constant
	atLabel // the word at the label n
)

func (r register) operand() operand { return operand{kind: inRegister, base: r} }

func (r register) plus(n int64) operand {
	return operand{kind: inMemory, base: r, index: noRegister, n: n}
}

func number(n int64) operand { return operand{kind: constant, n: n} }

func (o operand) is(r register) bool { return o.kind == inRegister && o.base == r }

// isImmediate reports whether the operand is a constant that most instructions can hold.
func (o operand) isImmediate() bool { return o.kind == constant && fits32(o.n) }

func fits8(n int64) bool  { return n == int64(int8(n)) }
func fits32(n int64) bool { return n == int64(int32(n)) }

// label is a place in the code, as an index in assembler.labels.
type label int32

// assembler writes instructions as bytes.
type assembler struct {
	code       []byte
	labels     []int32 // the offset of each, or unbound
	references []reference
	pool       []pooled
	poolLabels map[int64]label
}

const unbound = -1

// reference is the last four bytes of an instruction, which are to hold the distance from its end to a label.
type reference struct {
	end int32
	to  label
}

// pooled is a constant that is kept behind the code.
type pooled struct {
	at label
	n  int64
}

func (a *assembler) put(bytes ...byte) { a.code = append(a.code, bytes...) }
func (a *assembler) put32(n int64)     { a.code = binary.LittleEndian.AppendUint32(a.code, uint32(n)) }
func (a *assembler) put64(n int64)     { a.code = binary.LittleEndian.AppendUint64(a.code, uint64(n)) }

// newLabels makes some labels that follow each other, and returns the first.
func (a *assembler) newLabels(count int) label {
	for range count {
		a.labels = append(a.labels, unbound)
	}
	return label(len(a.labels) - count)
}

func (a *assembler) bind(l label) { a.labels[l] = int32(len(a.code)) }

func (a *assembler) refer(to label) {
	a.put32(0)
	a.references = append(a.references, reference{int32(len(a.code)), to})
}

// finish adds the pool, and fills in the references.
func (a *assembler) finish() []byte {
	a.align(wordBytes)
	for _, c := range a.pool {
		a.bind(c.at)
		a.put64(c.n)
	}
	for _, r := range a.references {
		binary.LittleEndian.PutUint32(a.code[r.end-4:], uint32(a.labels[r.to]-r.end))
	}
	return a.code
}

// align pads the code, with instructions that do nothing, to a multiple of some bytes.
func (a *assembler) align(multiple int) {
	for len(a.code)%multiple != 0 {
		gap := multiple - len(a.code)%multiple
		a.code = append(a.code, noOperations[min(gap, len(noOperations)-1)]...)
	}
}

// highBits gives the fourth bit of each register of an instruction, as its REX prefix has them.
func highBits(r register, rm operand) byte {
	high := r>>3<<2 | rm.base>>3&1
	if rm.kind == inMemory {
		high |= rm.index >> 3 & 1 << 1
	}
	return byte(high)
}

// instruction writes one that takes a register, and a register or a word in memory.
func (a *assembler) instruction(op opcode, r register, rm operand) {
	const rex, wide = 0x40, 0x08
	if op.prefix != 0 {
		a.put(op.prefix)
	}
	flags := highBits(r, rm)
	if !op.narrow {
		flags |= wide
	}
	if flags != 0 {
		a.put(rex | flags)
	}
	a.code = append(a.code, op.code...)
	a.operands(r, rm)
}

// single writes an instruction whose opcode goes on in the place of its first register.
func (a *assembler) single(op opcode, rm operand) { a.instruction(op, op.extension, rm) }

// vex writes an instruction of BMI, which takes one more register.
func (a *assembler) vex(op vexOpcode, r, extra register, rm operand) {
	const threeByteVEX, table0F38, wide = 0xc4, 2, 0x80
	a.put(threeByteVEX, ^highBits(r, rm)<<5|table0F38, wide|byte(^extra&15)<<3|op.prefix, op.code)
	a.operands(r, rm)
}

// The modes of a ModRM byte.
const (
	noOffset     = 0x00
	shortOffset  = 0x40
	longOffset   = 0x80
	registerMode = 0xc0
)

// operands writes the ModRM byte and what follows it. A constant's reference must end the instruction.
// In these bytes the number of rsp means that an index follows, or that there is none. Without an offset, that of rbp
// means that there is no base.
func (a *assembler) operands(r register, rm operand) {
	first := byte(r & 7 << 3)
	switch rm.kind {
	case inRegister:
		a.put(registerMode | first | byte(rm.base&7))
		return
	case constant:
		a.operands(r, operand{kind: atLabel, n: int64(a.poolLabel(rm.n))})
		return
	case atLabel:
		a.put(noOffset | first | byte(rbp))
		a.refer(label(rm.n))
		return
	}
	base := rm.base & 7
	mode := byte(longOffset)
	switch {
	case rm.base == noRegister:
		base, mode = rbp, noOffset
	case rm.n == 0 && base != rbp:
		mode = noOffset
	case fits8(rm.n):
		mode = shortOffset
	}
	switch {
	case rm.index != noRegister:
		a.put(mode|first|byte(rsp), rm.shift<<6|byte(rm.index&7<<3|base))
	case base == rsp:
		a.put(mode|first|byte(rsp), byte(rsp<<3|base))
	default:
		a.put(mode | first | byte(base))
	}
	switch {
	case mode == shortOffset:
		a.put(byte(rm.n))
	case mode == longOffset, rm.base == noRegister:
		a.put32(rm.n)
	}
}

func (a *assembler) poolLabel(n int64) label {
	at, ok := a.poolLabels[n]
	if !ok {
		at = a.newLabels(1)
		a.poolLabels[n] = at
		a.pool = append(a.pool, pooled{at, n})
	}
	return at
}
