package amd64

import (
	"slices"

	"github.com/grundy-dev/grundy/internal/rules/ir"
	"github.com/grundy-dev/grundy/internal/rules/ir/ssa"
)

// A result may have the place of any operand that is not needed afterwards. So the code for a value reads all of its
// operands before it writes that place, or works in the scratch register.

// flagsOf says what set the flags, so long as the code has a certain length. That is the test of a Select, or else an
// operation whose result is shown by the zero and sign flags.
type flagsOf struct {
	value      *ssa.Value
	codeLength int
	when       condition // under which the Select's test holds
}

// place gives where a value is kept.
func (f *function) place(v *ssa.Value) operand {
	if v.Op == ssa.Const {
		return number(v.Aux)
	}
	return f.lifetimeOf(v).place
}

// workRegister gives the register in which to make a result.
func workRegister(result operand) register {
	if result.kind == inRegister {
		return result.base
	}
	return scratch
}

// value writes one that neither ends a block nor is a call.
func (f *function) value(v *ssa.Value) {
	switch v.Op {
	case ssa.Guard:
		f.jump(f.test(v), f.endings+label(v.Aux))
	case ir.Store:
		f.move(f.address(v), f.place(v.Args[1]))
	case ir.Add, ir.Sub, ir.And, ir.Or, ir.Xor:
		f.binary(v)
	default:
		to := f.place(v)
		f.move(to, f.compute(v, workRegister(to)).operand())
	}
	if v.Op == ir.Select {
		f.flags.codeLength = len(f.code) // since moves leave the flags alone
	}
}

// compute puts a result in a register, which is the one given if it can be.
func (f *function) compute(v *ssa.Value, to register) register {
	switch v.Op {
	case ssa.Param:
		f.load(to, f.callerWord(int(v.Aux)))
	case ssa.Result:
		f.load(to, frameWord(int(v.Aux)))
	case ir.Load:
		f.load(to, f.address(v))
	case ir.Select:
		f.choose(v, to)
	case scaledSum:
		f.scaledSum(v, to)
	case ir.Mul:
		f.multiply(to, f.place(v.Args[0]), f.place(v.Args[1]))
	case ir.MulHigh, ir.MulHighUnsigned:
		return f.multiplyHigh(v)
	case ir.Quo, ir.Rem, ir.Quo32, ir.Rem32:
		return f.divide(v)
	case ir.Shl, ir.Shr, ir.ShrUnsigned:
		f.shift(v, to)
	case andNot:
		f.vex(opAndNot, to, f.inRegister(f.place(v.Args[0])), f.place(v.Args[1]))
	case lowestBit:
		f.vex(opLowestBit, keepLowestBit, to, f.place(v.Args[0]))
	case noLowestBit:
		f.vex(opLowestBit, clearLowestBit, to, f.place(v.Args[0]))
	case ir.LeadingZeros, ir.TrailingZeros, ir.OnesCount:
		f.instruction(countOpcodes[v.Op], to, f.place(v.Args[0]))
	case ir.FromFloat:
		f.truncate(to, f.place(v.Args[0]))
	default:
		f.floatOperation(v, to)
	}
	return to
}

// address gives the word that a Load or a Store reaches, after any check.
func (f *function) address(v *ssa.Value) operand {
	how := f.details[v.ID]
	at := f.place(v.Args[0])
	if at.kind == constant && !how.checked && fits32(at.n<<how.shift+v.Aux) {
		return memoryBase.plus(at.n<<how.shift + v.Aux)
	}
	index := f.inRegister(at)
	if how.checked {
		f.arithmetic(compare, index.operand(), limit)
		f.jump(ifNotBelow, f.trap)
	}
	return operand{kind: inMemory, base: memoryBase, index: index, shift: how.shift, n: v.Aux}
}

// test sets the flags, and gives the condition under which a value's test holds.
func (f *function) test(v *ssa.Value) condition {
	a, b := f.place(v.Args[0]), f.place(v.Args[1])
	when := conditions[v.Is].inOrder
	switch f.details[v.ID].test {
	case commonBits:
		f.testBits(a, b)
		return when
	case oneBit:
		return f.testBit(a, b, when)
	case remainder:
		f.testDivides(a, b)
		if when == ifEqual {
			return ifBelow
		}
		return ifNotBelow
	}
	if a.kind == constant {
		a, b = b, a
		when = conditions[v.Is].swapped
	}
	if b == number(0) && f.flags.value == v.Args[0] && f.flags.codeLength == len(f.code) && v.Args[0].Op != ir.Select {
		switch when {
		case ifEqual, ifNotEqual:
			return when
		case ifLess:
			return ifNegative
		case ifNotLess:
			return ifNatural
		}
	}
	switch {
	case a.kind == inRegister && b == number(0):
		f.instruction(opTest, a.base, a)
	case a.kind == inMemory && (b.kind == inRegister || b.isImmediate()):
		f.arithmetic(compare, a, b)
	default:
		f.arithmetic(compare, f.inRegister(a).operand(), b)
	}
	return when
}

func (f *function) testBits(a, b operand) {
	switch {
	case b.isImmediate() && a.kind != constant:
		f.single(opTestImmediate, a)
		f.put32(b.n)
	case b.kind == inRegister:
		f.instruction(opTest, b.base, a)
	default:
		f.instruction(opTest, f.inRegister(a), b)
	}
}

// testBit is given ifEqual to ask whether the bit is 0, and otherwise ifNotEqual.
func (f *function) testBit(word, index operand, when condition) condition {
	switch {
	case index.kind == constant:
		f.testBits(word, number(1<<(index.n&signBit)))
	case index.kind == inRegister:
		f.instruction(opTestBit, index.base, f.inRegister(word).operand())
		if when == ifEqual {
			return ifNotBelow
		}
		return ifBelow
	default:
		f.vex(shifts[ir.Shr].byRegister, scratch, f.inRegister(index), word)
		f.testBits(scratch.operand(), number(1))
	}
	return when
}

// choose writes a Select.
func (f *function) choose(v *ssa.Value, to register) {
	if last := f.flags.value; f.flags.codeLength != len(f.code) || !f.haveSameTest(last, v) {
		f.flags = flagsOf{value: v, when: f.test(v)}
	}
	when := f.flags.when
	a, b := f.place(v.Args[2]), f.place(v.Args[3])
	if a.is(to) || a == number(0) && !b.is(to) || a.kind == constant && b.kind != constant && !b.is(to) {
		a, b = b, a
		when = when.not()
	}
	if a == number(1) && b == number(0) {
		f.single(opSetIf(when), scratch.operand())
		f.instruction(opLoadByte, to, scratch.operand())
		return
	}
	f.load(to, b)
	f.instruction(opMoveIf(when), to, a)
}

// haveSameTest reports whether an earlier value is a Select with the test of a later one.
func (f *function) haveSameTest(earlier, v *ssa.Value) bool {
	return earlier.Op == ir.Select && earlier.Is == v.Is && slices.Equal(earlier.Args[:2], v.Args[:2]) &&
		f.details[earlier.ID].test == f.details[v.ID].test
}
