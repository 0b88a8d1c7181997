package amd64

import (
	"math"

	"github.com/grundy-dev/grundy/internal/rules/ir"
	"github.com/grundy-dev/grundy/internal/rules/ir/ssa"
)

const signBit = 63

// binary writes an Add, a Sub, an And, an Or or a Xor.
func (f *function) binary(v *ssa.Value) {
	op := arithmeticOps[v.Op]
	to, a, b := f.place(v), f.place(v.Args[0]), f.place(v.Args[1])
	if op != sub && to == b {
		a, b = b, a
	}
	isSimple := b.kind == inRegister || b.isImmediate()
	work := workRegister(to)
	switch {
	case op == add && to != a && a.kind == inRegister && isSimple:
		sum := a.base.plus(b.n)
		if b.kind == inRegister {
			sum.index = b.base
		}
		f.instruction(opLea, work, sum)
		f.move(to, work.operand())
		return
	case op == and && b == number(math.MaxUint32):
		f.instruction(opLoad32, work, a)
		f.move(to, work.operand())
		return
	case to == a && isSimple:
		f.arithmetic(op, to, b)
	default:
		if to == b {
			work = scratch
		}
		f.load(work, a)
		f.arithmetic(op, work.operand(), b)
		f.move(to, work.operand())
	}
	f.flags = flagsOf{value: v, codeLength: len(f.code)}
}

func (f *function) scaledSum(v *ssa.Value, to register) {
	index := f.place(v.Args[len(v.Args)-1])
	sum := operand{kind: inMemory, base: noRegister, index: f.inRegister(index), shift: f.details[v.ID].shift, n: v.Aux}
	if len(v.Args) == 2 {
		base := f.place(v.Args[0])
		if base.kind != inRegister && index.kind != inRegister { // the scratch register cannot hold both
			f.instruction(opLea, to, sum)
			f.arithmetic(add, to.operand(), base)
			return
		}
		sum.base = f.inRegister(base)
	}
	f.instruction(opLea, to, sum)
}

func (f *function) multiply(to register, a, b operand) {
	if b.isImmediate() && a.kind != constant {
		f.instruction(opMulImmediate, to, a)
		f.put32(b.n)
		return
	}
	if b.is(to) {
		a, b = b, a
	}
	f.load(to, a)
	f.instruction(opMul, to, b)
}

// multiplyHigh has rdx to itself: see usesRDX.
func (f *function) multiplyHigh(v *ssa.Value) register {
	op := opMulWide
	if v.Op == ir.MulHighUnsigned {
		op = opMulWideUnsigned
	}
	f.load(rax, f.place(v.Args[1]))
	f.single(op, f.place(v.Args[0]))
	return rdx
}

func (f *function) shift(v *ssa.Value, to register) {
	a, count := f.place(v.Args[0]), f.place(v.Args[1])
	if count.kind != constant {
		f.vex(shifts[v.Op].byRegister, to, f.inRegister(count), a)
		return
	}
	f.load(to, a)
	f.instruction(opShift, shifts[v.Op].extension, to.operand())
	f.put(byte(count.n & signBit))
}

// floatOperation moves floats in and out of the xmm registers each time, since rules have few.
func (f *function) floatOperation(v *ssa.Value, to register) {
	if v.Op == ir.ToFloat {
		f.instruction(opClearXMM, xmm0, xmm0.operand()) // so that it does not wait for what was there
		f.instruction(opFloatFromInt, xmm0, f.place(v.Args[0]))
	} else {
		f.instruction(opToXMM, xmm0, f.place(v.Args[0]))
		f.instruction(opToXMM, xmm1, f.place(v.Args[len(v.Args)-1]))
		f.instruction(floatOperations[v.Op].opcode, xmm0, xmm1.operand())
		f.code = append(f.code, floatOperations[v.Op].suffix...)
	}
	f.instruction(opFromXMM, xmm0, to.operand())
	if v.Op == ir.FloatLess || v.Op == ir.FloatEqual { // which give all ones, or 0
		f.arithmetic(and, to.operand(), number(1))
	}
}

// truncate writes a FromFloat. The instruction gives the least int for a NaN, and for any float out of range.
func (f *function) truncate(to register, a operand) {
	done := f.newLabels(1)
	f.instruction(opToXMM, xmm0, a)
	f.instruction(opIntFromFloat, to, xmm0.operand())
	f.arithmetic(compare, to.operand(), number(1)) // which overflows only for the least int
	f.jump(ifNoOverflow, done)
	f.instruction(opCompareFloats, xmm0, number(0))
	f.instruction(opMoveIf(ifAbove), to, number(math.MaxInt64))
	f.instruction(opMoveIf(ifParity), to, number(0))
	f.bind(done)
}
