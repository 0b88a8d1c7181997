package native

import (
	"math/rand/v2"
	"slices"

	"github.com/grundy-dev/grundy/internal/rules/ir"
)

// generator writes random code that never traps. Its first registers are variables, which stay live to the end, so
// that the compiler spills some. Each of the rest is used about once, so that the compiler fuses some.
type generator struct {
	*rand.Rand
	countsBits bool // a third of its operations count bits
	small      bool // its numbers are few and small, so that many are equal

	code      *ir.Code
	exits     []*ir.Code   // the labels to which a jump may go
	recent    []ir.Operand // results, which later code may use again
	ending    *ir.Code     // the label at which to give up, or nil
	variables int
	registers int
	functions []*ir.Function // those that may be called
}

// The code has a constant table, and reads and changes the heap and the output. Each has partWords, and as many follow
// for the variables' last values.
const (
	partWords = 64
	partBytes = ir.WordBytes * partWords
	heapAt    = ir.DataAt + partBytes
	outputAt  = heapAt + partBytes
	resultsAt = outputAt + partBytes
)

// memory gives one on which a program can run.
func (g *generator) memory(program *ir.Program) []int64 {
	memory := append(make([]int64, dataIndex), program.Data...)
	memory[ir.HeapAt/ir.WordBytes] = heapAt
	memory[ir.OutputAt/ir.WordBytes] = outputAt
	return append(memory, g.numbers(3*partWords)...)
}

func (g *generator) numbers(count int) []int64 {
	numbers := make([]int64, count)
	for i := range numbers {
		numbers[i] = g.number()
	}
	return numbers
}

var zero = ir.Constant(0)

func oneOf[T any](g *generator, choices ...T) T { return choices[g.IntN(len(choices))] }

func (g *generator) oneIn(n int) bool { return g.IntN(n) == 0 }

// program loads its variables from the heap, runs random statements, and stores the variables.
func (g *generator) program() *ir.Program {
	const depth = 3
	g.small = g.oneIn(3)
	for range g.IntN(4) {
		g.function()
	}
	g.variables = 2 + g.IntN(oneOf(g, 4, partWords/2+8))
	g.registers = g.variables
	code := g.within(func() {
		for i := range int64(g.variables) {
			g.emit(ir.Instr{Op: ir.Load, To: ir.Reg(i + 1), A: ir.Constant(heapAt), Offset: ir.WordBytes * i})
		}
		g.statements(depth)
		g.withEnding(func() { g.statements(depth) })
		for i := range int64(g.variables) {
			variable := ir.Operand{Reg: ir.Reg(i + 1)}
			g.emit(ir.Instr{Op: ir.Store, B: variable, Offset: resultsAt + ir.WordBytes*i})
		}
	})
	return &ir.Program{Code: code, Registers: g.registers, Data: g.numbers(partWords), Functions: g.functions}
}

// withEnding lets some code leave the program with a status, as lowered code does to give up.
func (g *generator) withEnding(body func()) {
	whole := g.code
	g.emit(ir.Instr{Op: ir.Block, Body: g.within(func() {
		onward := g.code
		g.emit(ir.Instr{Op: ir.Block, Body: g.within(func() {
			g.ending = g.code
			body()
			g.emit(ir.Instr{Op: ir.Jump, Label: onward})
		})})
		g.emit(ir.Instr{Op: ir.Store, B: ir.Constant(ir.GaveUp), Offset: ir.StatusAt})
		g.emit(ir.Instr{Op: ir.Jump, Label: whole})
	})})
}

// function adds one that may call those before it. It may also call itself, while its first argument lasts.
func (g *generator) function() {
	const depth = 2
	f := &ir.Function{Params: 1 + g.IntN(oneOf(g, 4, 20))}
	g.variables = f.Params + g.IntN(12)
	g.registers = g.variables
	for range g.IntN(oneOf(g, 3, 20)) {
		f.Results = append(f.Results, g.variable().Reg)
	}
	f.Code = g.within(func() {
		g.exits = []*ir.Code{g.code}
		levels := g.op(ir.And, ir.Operand{Reg: 1}, ir.Constant(3))
		g.statements(depth)
		if g.oneIn(2) {
			g.emit(ir.Instr{Op: ir.Jump, Test: ir.Compare(ir.Equal, levels, zero), Label: g.code})
			site := g.callSite(len(g.functions), f)
			site.Args[0] = g.op(ir.Sub, levels, ir.Constant(1))
			g.emit(ir.Instr{Op: ir.Call, Call: site})
			g.statements(0)
		}
		g.exits, g.recent = nil, nil
	})
	f.Registers = g.registers
	g.functions = append(g.functions, f)
}

func (g *generator) callSite(index int, f *ir.Function) *ir.CallSite {
	site := &ir.CallSite{Function: index}
	for range f.Params {
		site.Args = append(site.Args, g.integer(1))
	}
	for range f.Results {
		to := g.variable().Reg
		if slices.Contains(site.Results, to) {
			g.registers++
			to = ir.Reg(g.registers)
		}
		site.Results = append(site.Results, to)
	}
	return site
}

func (g *generator) statements(depth int) {
	for range 1 + g.IntN(7) {
		switch kind := g.IntN(8); {
		case kind < 2 && depth > 0:
			g.block(depth - 1)
		case kind == 2 && depth > 0:
			g.loop(depth - 1)
		case kind == 3 && depth > 0 && g.oneIn(2):
			g.decision(depth - 1)
		case kind < 5 && len(g.exits) > 0:
			g.jump()
		case len(g.functions) > 0 && g.oneIn(10):
			index := g.IntN(len(g.functions))
			g.emit(ir.Instr{Op: ir.Call, Call: g.callSite(index, g.functions[index])})
		default:
			g.assign()
		}
	}
}

func (g *generator) block(depth int) {
	body := g.within(func() {
		g.exits = append(g.exits, g.code)
		g.statements(depth)
		g.exits = g.exits[:len(g.exits)-1]
	})
	body.IsRare = g.oneIn(5)
	g.emit(ir.Instr{Op: ir.Block, Body: body})
}

// loop counts up or down, and tests its counter at its end, or at its start.
func (g *generator) loop(depth int) {
	turns := 1 + g.Int64N(3)
	first, step := oneOf(g, 0, g.number()), oneOf[int64](g, 1, 1, -1, 8)
	last := ir.Constant(first + turns*step)
	counter := g.op(ir.Copy, ir.Constant(first), zero)
	goesOn := ir.Compare(ir.NotEqual, counter, last)
	if first < last.Const && step > 0 {
		goesOn.Is = ir.Less
	}
	count := func() {
		g.recent = append(g.recent, g.op(ir.Copy, counter, zero))
		g.emit(ir.Instr{Op: ir.Add, To: counter.Reg, A: counter, B: ir.Constant(step)})
	}
	if g.oneIn(2) {
		g.emit(ir.Instr{Op: ir.Loop, Body: g.within(func() {
			count()
			g.statements(depth)
			g.emit(ir.Instr{Op: ir.Jump, Test: goesOn, Label: g.code})
		})})
		return
	}
	g.emit(ir.Instr{Op: ir.Block, Body: g.within(func() {
		exit := g.code
		g.emit(ir.Instr{Op: ir.Loop, Body: g.within(func() {
			g.emit(ir.Instr{Op: ir.Jump, Test: goesOn.Not(), Label: exit})
			count()
			g.exits = append(g.exits, exit, g.code)
			g.statements(depth)
			g.exits = g.exits[:len(g.exits)-2]
			g.emit(ir.Instr{Op: ir.Jump, Label: g.code})
		})})
	})})
}

// decision sets a variable to a constant on several paths, and tests it where they meet, as lowered bools do.
func (g *generator) decision(depth int) {
	flag := g.variable()
	set := func() { g.emit(ir.Instr{Op: ir.Copy, To: flag.Reg, A: oneOf(g, zero, ir.Constant(1), g.integer(0))}) }
	var decide func()
	decide = func() {
		g.emit(ir.Instr{Op: ir.Block, Body: g.within(func() {
			for range 1 + g.IntN(3) {
				way := g.within(oneOf(g, set, set, set, set, set, set, g.assign, decide))
				g.emit(ir.Instr{Op: ir.Jump, Test: g.test(1), Body: way, Label: g.code})
			}
			set()
		})})
	}
	decide()
	g.emit(ir.Instr{Op: ir.Block, Body: g.within(func() {
		if g.oneIn(3) {
			g.assign()
		}
		g.emit(ir.Instr{Op: ir.Jump, Test: ir.Compare(g.relation(), flag, zero), Label: g.code})
		g.statements(depth)
	})})
}

func (g *generator) jump() {
	jump := ir.Instr{Op: ir.Jump, Test: g.test(g.IntN(3)), Label: oneOf(g, g.exits...)}
	jump.Body = oneOf(g, nil, g.within(g.assign))
	if g.oneIn(30) {
		jump.Body = g.within(func() {
			g.emit(ir.Instr{Op: ir.Store, B: g.integer(0), Offset: ir.StatusAt})
			g.emit(ir.Instr{Op: ir.Exit})
		})
	}
	if g.ending != nil && g.oneIn(15) {
		jump.Label = g.ending
	}
	if g.oneIn(12) {
		jump.Test.Is = ir.Always
	}
	g.emit(jump)
}

func (g *generator) assign() {
	value := g.integer(g.IntN(4))
	if g.oneIn(4) {
		address := g.address(1, false)
		g.emit(ir.Instr{Op: ir.Store, A: address, B: value, Offset: g.offset()})
		if g.oneIn(3) {
			next := g.op(ir.Add, address, ir.Constant(g.offset()))
			g.emit(ir.Instr{Op: ir.Store, A: next, B: g.integer(0)})
		}
		return
	}
	g.emit(ir.Instr{Op: ir.Copy, To: g.variable().Reg, A: value})
}

func (g *generator) variable() ir.Operand { return ir.Operand{Reg: ir.Reg(1 + g.IntN(g.variables))} }

func (g *generator) op(op ir.Op, x, y ir.Operand) ir.Operand {
	return g.result(ir.Instr{Op: op, A: x, B: y})
}

// result emits an instruction whose result goes to a new register.
func (g *generator) result(in ir.Instr) ir.Operand {
	g.registers++
	in.To = ir.Reg(g.registers)
	g.emit(in)
	return ir.Operand{Reg: in.To}
}

func (g *generator) emit(in ir.Instr) { g.code.Instrs = append(g.code.Instrs, in) }

// within returns the code that body emits.
func (g *generator) within(body func()) *ir.Code {
	outer := g.code
	inner := new(ir.Code)
	g.code = inner
	body()
	g.code = outer
	return inner
}
