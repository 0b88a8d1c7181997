package lower

import (
	"slices"

	"github.com/grundy-dev/grundy/internal/rules/ir"
)

// The methods here emit single instructions. They work on words, and check nothing.

var (
	zero     = ir.Constant(0)
	one      = ir.Constant(1)
	wordSize = ir.Constant(ir.WordBytes)

	alwaysHolds = ir.Test{Is: ir.Always}
	neverHolds  = ir.Test{Is: ir.Never}
)

func isZero(word ir.Operand) ir.Test     { return ir.Compare(ir.Equal, word, zero) }
func nonZero(word ir.Operand) ir.Test    { return ir.Compare(ir.NotEqual, word, zero) }
func isNegative(word ir.Operand) ir.Test { return ir.Compare(ir.Less, word, zero) }

// testIs gives the condition that a test comes out as wanted.
func testIs(test ir.Test, want bool) ir.Test {
	if want {
		return test
	}
	return test.Not()
}

func (l *lowering) emit(in ir.Instr) {
	l.size++
	if l.size > l.mostSize {
		panic(tooLarge{})
	}
	if len(l.undemanded) > 0 {
		l.noteDemands(&in)
	}
	l.code.Instrs = append(l.code.Instrs, in)
}

// register gives one that has not been used.
func (l *lowering) register() ir.Operand {
	l.program.Registers++
	return ir.Operand{Reg: ir.Reg(l.program.Registers)}
}

func (l *lowering) registers(count int) []ir.Operand {
	registers := make([]ir.Operand, count)
	for i := range registers {
		registers[i] = l.register()
	}
	return registers
}

// op gives the result of an operation, in a new register.
func (l *lowering) op(op ir.Op, a, b ir.Operand) ir.Operand {
	to := l.register()
	l.update(to, op, a, b)
	return to
}

// unaryOp is op for an operation of one operand.
func (l *lowering) unaryOp(op ir.Op, a ir.Operand) ir.Operand { return l.op(op, a, zero) }

// copied gives a new register that starts as a word: a counter, or a snapshot of one.
func (l *lowering) copied(word ir.Operand) ir.Operand { return l.unaryOp(ir.Copy, word) }

// pick gives a if a test holds, and otherwise b.
func (l *lowering) pick(test ir.Test, a, b ir.Operand) ir.Operand {
	if test.Is == ir.Always || a == b {
		return a
	}
	if test.Is == ir.Never {
		return b
	}
	to := l.register()
	l.emit(ir.Instr{Op: ir.Select, To: to.Reg, Test: test, A: a, B: b})
	return to
}

// update changes a register. No value may be using it.
func (l *lowering) update(to ir.Operand, op ir.Op, a, b ir.Operand) {
	l.emit(ir.Instr{Op: op, To: to.Reg, A: a, B: b})
}

func (l *lowering) set(to, from ir.Operand)      { l.update(to, ir.Copy, from, zero) }
func (l *lowering) addTo(to, amount ir.Operand)  { l.update(to, ir.Add, to, amount) }
func (l *lowering) increment(counter ir.Operand) { l.addTo(counter, one) }
func (l *lowering) decrement(counter ir.Operand) { l.update(counter, ir.Sub, counter, one) }

// assign sets some registers at once, as x, y = y, x does.
func (l *lowering) assign(to, from []ir.Operand) {
	from = slices.Clone(from)
	for i, word := range from {
		if slices.Contains(to[:i], word) { // it will have been overwritten
			from[i] = l.copied(word)
		}
	}
	for i := range to {
		l.set(to[i], from[i])
	}
}

func (l *lowering) load(address ir.Operand, offset int64) ir.Operand {
	to := l.register()
	l.emit(ir.Instr{Op: ir.Load, To: to.Reg, A: address, Offset: offset})
	return to
}

func (l *lowering) store(address ir.Operand, offset int64, word ir.Operand) {
	l.emit(ir.Instr{Op: ir.Store, A: address, B: word, Offset: offset})
}

// loadWords loads the farthest first, so that the machine code's one check of its address serves for all.
func (l *lowering) loadWords(address ir.Operand, offset int64, count int) []ir.Operand {
	words := make([]ir.Operand, count)
	for i := range slices.Backward(words) {
		words[i] = l.load(address, offset+bytesOf(i))
	}
	return words
}

// storeWords stores the farthest first, for the same reason as loadWords.
func (l *lowering) storeWords(address ir.Operand, offset int64, words []ir.Operand) {
	for i, word := range slices.Backward(words) {
		l.store(address, offset+bytesOf(i), word)
	}
}

func bytesOf(words int) int64 { return ir.WordBytes * int64(words) }

func (l *lowering) toBytes(words ir.Operand) ir.Operand {
	return l.op(ir.Shl, words, ir.Constant(ir.WordShift))
}

func (l *lowering) toWords(bytes ir.Operand) ir.Operand {
	return l.op(ir.Shr, bytes, ir.Constant(ir.WordShift))
}
