package amd64

import "math/bits"

// load sets a register. Like move, it leaves the flags as they are.
func (a *assembler) load(to register, from operand) {
	switch {
	case from.is(to):
	case from.kind != constant:
		a.instruction(opLoad, to, from)
	case bits.Len64(uint64(from.n)) <= 32:
		a.single(opSet32, to.operand())
		a.put32(from.n)
	case from.isImmediate():
		a.single(opSet, to.operand())
		a.put32(from.n)
	default:
		a.instruction(opLoad, to, from)
	}
}

// loadAddress puts that of a label in a register.
func (a *assembler) loadAddress(to register, of label) {
	a.instruction(opLea, to, operand{kind: atLabel, n: int64(of)})
}

// move copies a word. From memory to memory it goes by xmm0, so that either address may use the scratch register.
func (a *assembler) move(to, from operand) {
	switch {
	case to == from:
	case to.kind == inRegister:
		a.load(to.base, from)
	case from.kind == inRegister:
		a.instruction(opStore, from.base, to)
	case from.isImmediate():
		a.single(opSet, to)
		a.put32(from.n)
	case to.base != scratch && to.index != scratch:
		a.load(scratch, from)
		a.instruction(opStore, scratch, to)
	default:
		a.instruction(opToXMM, xmm0, from)
		a.instruction(opFromXMM, xmm0, to)
	}
}

// inRegister gives the register that an operand is in. If it is in none, it is loaded into the scratch register.
func (a *assembler) inRegister(o operand) register {
	if o.kind == inRegister {
		return o.base
	}
	a.load(scratch, o)
	return scratch
}

// arithmetic changes its first operand by its second. One of them must be a register, or the second an immediate.
func (a *assembler) arithmetic(op arithmeticOp, to, by operand) {
	switch {
	case by.kind == constant && fits8(by.n):
		a.instruction(opArithmeticByte, register(op), to)
		a.put(byte(by.n))
	case by.isImmediate():
		a.instruction(opArithmetic, register(op), to)
		a.put32(by.n)
	case to.kind == inRegister:
		a.instruction(arithmeticOpcodes[op].toRegister, to.base, by)
	default:
		a.instruction(arithmeticOpcodes[op].toMemory, by.base, to)
	}
}

// jump goes to a label if a condition holds. It has a short form where the label is just behind.
func (a *assembler) jump(when condition, to label) {
	const shortBytes = 2
	distance := int64(a.labels[to]) - int64(len(a.code)+shortBytes)
	isShort := a.labels[to] != unbound && fits8(distance)
	switch {
	case isShort && when == always:
		a.put(opJumpShort, byte(distance))
	case isShort:
		a.put(opJumpIfShort+byte(when), byte(distance))
	case when == always:
		a.put(opJump)
		a.refer(to)
	default:
		a.put(opEscape, opJumpIf+byte(when))
		a.refer(to)
	}
}
