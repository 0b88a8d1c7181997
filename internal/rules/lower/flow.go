package lower

import (
	"slices"

	"github.com/grundy-dev/grundy/internal/rules/ir"
)

// unreachable is the panic that skips the rest of a block, after a jump that is always taken.
type unreachable struct{}

// variable is one of a scope's, or a temporary. Its number indexes lowering.values.
type variable struct {
	number int
	name   name
}

// label is the end of a block, with the jumps to it so far.
type label struct {
	code  *ir.Code
	edges []edge
}

type edge struct {
	moves  *ir.Code // run on the way
	values []*value
}

func (l *lowering) emit(in ir.Instr) {
	if l.size++; l.size > l.mostSize {
		panic(tooLarge{})
	}
	l.code.Instrs = append(l.code.Instrs, in)
}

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

func (l *lowering) op(op ir.Op, a, b ir.Operand) ir.Operand {
	to := l.register()
	l.emit(ir.Instr{Op: op, To: to.Reg, A: a, B: b})
	return to
}

// update changes a register. No value may be using it.
func (l *lowering) update(to ir.Operand, op ir.Op, a, b ir.Operand) {
	l.emit(ir.Instr{Op: op, To: to.Reg, A: a, B: b})
}

func (l *lowering) set(to, from ir.Operand) { l.update(to, ir.Copy, from, ir.Operand{}) }

// copied gives a new register that starts as a word: a counter, or a snapshot of one.
func (l *lowering) copied(word ir.Operand) ir.Operand { return l.op(ir.Copy, word, ir.Operand{}) }

// assign sets some registers at once.
func (l *lowering) assign(to, from []ir.Operand) {
	from = slices.Clone(from)
	for i, word := range from {
		if slices.Contains(to[:i], word) {
			from[i] = l.copied(word)
		}
	}
	for i := range to {
		l.set(to[i], from[i])
	}
}

func (l *lowering) pick(test ir.Test, a, b ir.Operand) ir.Operand {
	if test.Is == ir.Always || a == b {
		return a
	} else if test.Is == ir.Never {
		return b
	}
	to := l.register()
	l.emit(ir.Instr{Op: ir.Select, To: to.Reg, Test: test, A: a, B: b})
	return to
}

func (l *lowering) newVariable(n name) variable {
	l.variables = append(l.variables, n)
	return variable{len(l.variables) - 1, n}
}

func (l *lowering) get(v variable) *value {
	if v.number < len(l.values) {
		return l.values[v.number]
	}
	return nil
}

// put leaves the old slice as it is, since edges hold it.
func (l *lowering) put(v variable, to *value) {
	values := make([]*value, max(len(l.values), v.number+1))
	copy(values, l.values)
	values[v.number], l.values = to, values
}

func (l *lowering) jumpIf(test ir.Test, to *label) {
	if test.Is == ir.Never {
		return
	}
	moves := new(ir.Code)
	l.emit(ir.Instr{Op: ir.Jump, Test: test, Body: moves, Label: to.code})
	if to.edges = append(to.edges, edge{moves, l.values}); test.Is == ir.Always {
		panic(unreachable{})
	}
}

func (l *lowering) jump(to *label) { l.jumpIf(ir.Test{}, to) }

// giveUpIf leaves the position to the evaluator.
func (l *lowering) giveUpIf(test ir.Test) { l.leaveIf(test, l.gaveUp) }

func (l *lowering) giveUp() { l.giveUpIf(ir.Test{}) }

// leaveIf jumps to where no variable matters any more.
func (l *lowering) leaveIf(test ir.Test, to *ir.Code) {
	if test.Is != ir.Never {
		if l.emit(ir.Instr{Op: ir.Jump, Test: test, Label: to}); test.Is == ir.Always {
			panic(unreachable{})
		}
	}
}

// within lowers into a nested run of code, and reports whether its end can be reached.
func (l *lowering) within(code *ir.Code, body func()) (reached bool) {
	outer, loop, copies, depth := l.code, l.loop, l.copies, l.depth
	defer func() {
		l.code, l.loop, l.copies, l.depth = outer, loop, copies, depth
		if fault := recover(); fault != nil && fault != (unreachable{}) {
			panic(fault)
		}
	}()
	l.code = code
	body()
	return true
}

// block lowers code that may jump to its end, where the variables' values meet.
func (l *lowering) block(body func(end *label)) {
	end := &label{code: new(ir.Code)}
	l.emit(ir.Instr{Op: ir.Block, Body: end.code})
	if l.within(end.code, func() { body(end) }) {
		end.edges = append(end.edges, edge{end.code, l.values})
	}
	if len(end.edges) == 0 {
		panic(unreachable{})
	}
	l.values = end.edges[0].values
	for number := 0; number < len(l.values) && len(end.edges) > 1; number++ {
		first := l.values[number]
		if first != nil && slices.ContainsFunc(end.edges, func(e edge) bool { return number >= len(e.values) || e.values[number] != first }) {
			l.put(variable{number: number}, l.meet(end.edges, number))
		}
	}
}

// meet gives a variable one value from those that it has on some edges, or nil if it cannot have one.
func (l *lowering) meet(edges []edge, number int) *value {
	t := never
	for _, e := range edges {
		if number >= len(e.values) || e.values[number] == nil {
			return nil
		}
		t = l.join(t, l.typeOf(e.values[number]))
	}
	if t == nil {
		return nil
	}
	registers := l.registers(t.width())
	for _, e := range edges {
		l.within(e.moves, func() { l.assign(registers, l.words(e.values[number], t)) })
	}
	return fromWords(t, registers)
}

func (l *lowering) when(test ir.Test, then func()) {
	l.block(func(end *label) {
		l.jumpIf(test.Not(), end)
		then()
	})
}

// either lowers a choice. The test jumps to its label for the second way.
func (l *lowering) either(test func(otherwise *label), first, second func()) {
	l.block(func(end *label) {
		l.block(func(otherwise *label) {
			test(otherwise)
			first()
			l.jump(end)
		})
		second()
	})
}

// choose lowers code that ends by giving one of several values.
func (l *lowering) choose(body func(give func(*value))) *value {
	result := l.newVariable(name{})
	l.block(func(end *label) {
		body(func(v *value) {
			l.put(result, l.settle(v))
			l.jump(end)
		})
	})
	v := l.get(result)
	if v == nil {
		l.refuse("this has values of different types")
	}
	l.put(result, nil)
	return v
}

// decide makes a bool of code that jumps to its label for false.
func (l *lowering) decide(body func(no *label)) *value {
	return l.choose(func(give func(*value)) {
		l.block(func(no *label) {
			body(no)
			give(truth(true))
		})
		give(truth(false))
	})
}

// spin lowers a loop that changes no variable. The body leaves it by a jump.
func (l *lowering) spin(body func(exit *label)) {
	l.block(func(exit *label) {
		top := new(ir.Code)
		l.emit(ir.Instr{Op: ir.Loop, Body: top})
		l.within(top, func() {
			l.loop = top
			body(exit)
			l.leaveIf(ir.Test{}, top)
		})
		panic(unreachable{})
	})
}

// repeat lowers a loop of the rules' own. A variable that it changes is carried
// round in registers, of a type that is guessed.
func (l *lowering) repeat(at site, body func(exit *label)) {
	type carried struct {
		t         *typ
		registers []ir.Operand
	}
	carries := map[int]carried{}
	for number, v := range l.values {
		key := carry{at, l.variables[number]}
		guess, changes := l.guesses.carried[key]
		if v == nil || !changes {
			continue
		}
		t := l.join(guess, l.typeOf(v))
		if t == nil {
			l.put(variable{number: number}, nil)
			continue
		}
		carries[number] = carried{t, l.registers(t.width())}
		l.assign(carries[number].registers, l.words(v, t))
		l.put(variable{number: number}, fromWords(t, carries[number].registers))
	}
	l.spin(func(exit *label) {
		before := l.values
		body(exit)
		var to, from []ir.Operand
		wrong := false
		for number, old := range before {
			now := l.get(variable{number: number})
			if old == nil || now == old {
				continue
			}
			var t *typ
			if now != nil {
				t = l.join(l.typeOf(old), l.typeOf(now))
			}
			if c, found := carries[number]; found && t != nil && l.join(t, c.t).equal(c.t) {
				to, from = append(to, c.registers...), append(from, l.words(now, c.t)...)
				continue
			} else if t != nil {
				t = l.bounded(t.loosened(true))
			}
			l.guesses.carried[carry{at, l.variables[number]}], wrong = t, true
		}
		if wrong {
			panic(wrongGuess{})
		}
		l.assign(to, from)
	})
}

// burn takes fuel, which bounds the time of a call.
func (l *lowering) burn(steps ir.Operand) {
	l.update(l.fuel, ir.Sub, l.fuel, steps)
	l.giveUpIf(ir.Compare(ir.Less, l.fuel, ir.Constant(0)))
}

// times lowers a loop over indices that changes no variable.
func (l *lowering) times(count *value, body func(index *value)) {
	if n, known := count.known(); known && n <= 4 {
		for i := range n {
			body(integer(i))
		}
		return
	}
	l.burn(count.word)
	counter := l.copied(ir.Constant(0))
	l.spin(func(exit *label) {
		l.jumpIf(ir.Compare(ir.NotLess, counter, count.word), exit)
		body(number(l.copied(counter), bounds{0, max(count.high-1, 0)}))
		l.update(counter, ir.Add, counter, ir.Constant(1))
	})
}
