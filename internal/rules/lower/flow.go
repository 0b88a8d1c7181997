package lower

import (
	"slices"

	"github.com/grundy-dev/grundy/internal/rules/ir"
)

// A variable has no register of its own. It stands for whatever value it was last given, so an assignment emits no
// code. Only where paths meet with different values are those copied into common registers, on the way there.

// variable is one of a scope's, or a temporary.
type variable struct {
	number int // its index in lowering.values
	id     variableID
}

func (l *lowering) newVariable(id variableID) variable {
	l.variables = append(l.variables, id)
	return variable{number: len(l.variables) - 1, id: id}
}

// get gives the value of a variable at this point of the code, or nil if it has no one value.
func (l *lowering) get(v variable) *value { return valueAt(l.values, v.number) }

func valueAt(values []*value, number int) *value {
	if number < len(values) {
		return values[number]
	}
	return nil
}

// put gives a variable a value. It leaves the old slice of values as it is, since edges hold it.
func (l *lowering) put(v variable, to *value) {
	values := make([]*value, max(len(l.values), v.number+1))
	copy(values, l.values)
	values[v.number] = to
	l.values = values
}

// label is the end of a block, with the ways to it so far.
type label struct {
	code  *ir.Code
	edges []edge
}

// edge is one way to a label.
type edge struct {
	code   *ir.Code // runs on the way, so copies can be added to it later
	values []*value // of the variables, as they come this way
}

// unreachable is the panic that skips the rest of a block, after a jump that is always taken.
type unreachable struct{}

// jumpIf jumps to the end of a block. If the test always holds, it does not return.
func (l *lowering) jumpIf(test ir.Test, to *label) {
	if test.Is == ir.Never {
		return
	}
	onTheWay := new(ir.Code)
	l.emit(ir.Instr{Op: ir.Jump, Test: test, Body: onTheWay, Label: to.code})
	to.edges = append(to.edges, edge{onTheWay, l.values})
	if test.Is == ir.Always {
		panic(unreachable{})
	}
}

// jump does not return.
func (l *lowering) jump(to *label) { l.jumpIf(alwaysHolds, to) }

// leaveIf is jumpIf for a target that needs no values of variables.
func (l *lowering) leaveIf(test ir.Test, to *ir.Code) {
	if test.Is == ir.Never {
		return
	}
	l.emit(ir.Instr{Op: ir.Jump, Test: test, Label: to})
	if test.Is == ir.Always {
		panic(unreachable{})
	}
}

// giveUpIf leaves the position to the evaluator, if a test holds.
func (l *lowering) giveUpIf(test ir.Test) {
	if l.guesses.traces && test.Is != ir.Never {
		l.emit(ir.Instr{Op: ir.Jump, Test: test, Body: l.givingUpAt(), Label: l.gaveUp})
	}
	l.leaveIf(test, l.gaveUp)
}

// giveUp leaves the position to the evaluator. It does not return.
func (l *lowering) giveUp() { l.giveUpIf(alwaysHolds) }

// within lowers into a nested run of code, and reports whether its end can be reached.
func (l *lowering) within(code *ir.Code, body func()) (reached bool) {
	outer := struct {
		code, loop    *ir.Code
		copies, depth int
	}{l.code, l.loop, l.copies, l.depth}
	defer func() {
		l.code, l.loop = outer.code, outer.loop
		l.copies, l.depth = outer.copies, outer.depth
		if fault := recover(); fault != nil && fault != (unreachable{}) {
			panic(fault)
		}
	}()
	l.code = code
	body()
	return true
}

// block lowers code that may jump to its end, where the variables' values meet.
// If nothing comes to the end, it does not return.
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
	if len(end.edges) == 1 {
		return
	}
	for number, first := range l.values {
		differs := func(e edge) bool { return valueAt(e.values, number) != first }
		if first != nil && slices.ContainsFunc(end.edges, differs) {
			l.put(variable{number: number}, l.meet(end.edges, number))
		}
	}
}

// meet gives a variable one value from those that it has on some edges, or nil if it cannot have one.
func (l *lowering) meet(edges []edge, number int) *value {
	t := never
	for _, e := range edges {
		v := valueAt(e.values, number)
		if v == nil {
			return nil
		}
		t = l.join(t, l.typeOf(v))
	}
	if t == nil {
		return nil
	}
	registers := l.registers(t.width())
	for _, e := range edges {
		l.within(e.code, func() { l.assign(registers, l.words(e.values[number], t)) })
	}
	return fromWords(t, registers)
}

// when lowers code that runs only if a test holds.
func (l *lowering) when(test ir.Test, then func()) {
	l.block(func(end *label) {
		l.jumpIf(test.Not(), end)
		then()
	})
}

// either lowers a choice of two ways. The test jumps to its label for the second.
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

// ifElse is either for a test that is already lowered.
func (l *lowering) ifElse(test ir.Test, first, second func()) {
	l.either(func(otherwise *label) { l.jumpIf(test.Not(), otherwise) }, first, second)
}

// choose lowers code that ends by giving one of several values. Like a return, give does not come back.
func (l *lowering) choose(body func(give func(*value))) *value {
	result := l.newVariable(variableID{})
	l.block(func(end *label) {
		body(func(v *value) {
			l.put(result, l.materialize(v))
			l.jump(end)
		})
	})
	v := l.get(result)
	if v == nil {
		l.refuseTypes("this has values of different types")
	}
	l.put(result, nil) // so that later blocks need not carry it
	return v
}

// decide makes a bool of code that jumps to its label for false, and comes to its end for true.
func (l *lowering) decide(body func(no *label)) *value {
	return l.choose(func(give func(*value)) {
		l.block(func(no *label) {
			body(no)
			give(truth(true))
		})
		give(truth(false))
	})
}
