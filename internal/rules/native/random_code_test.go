package native

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/grundy-dev/grundy/internal/rules/ir"
)

// generator writes random code that never traps. Its first registers are variables, which stay live to the end, so
// that the compiler spills some. Each of the rest is used about once, so that the compiler fuses some.
type generator struct {
	*rand.Rand
	countsBits bool // a third of its operations count bits

	code      *ir.Code
	exits     []*ir.Code // the blocks that are open
	variables int
	registers int
	functions []*ir.Function // those that may be called
}

// dataWords is the number of words that the code reads and changes. As many follow, for the variables' last values.
const dataWords = 64

var zero = ir.Constant(0)

func oneOf[T any](g *generator, choices ...T) T { return choices[g.IntN(len(choices))] }

func (g *generator) oneIn(n int) bool { return g.IntN(n) == 0 }

// program loads its variables from the data, runs random statements, and stores the variables.
func (g *generator) program() *ir.Program {
	const depth = 3
	for range g.IntN(4) {
		g.function()
	}
	g.variables = 2 + g.IntN(dataWords/2+8)
	g.registers = g.variables
	code := g.within(func() {
		for i := range int64(g.variables) {
			g.emit(ir.Instr{Op: ir.Load, To: ir.Reg(i + 1), Offset: ir.DataAt + ir.WordBytes*i})
		}
		g.statements(depth)
		g.statements(depth)
		for i := range int64(g.variables) {
			variable := ir.Operand{Reg: ir.Reg(i + 1)}
			g.emit(ir.Instr{Op: ir.Store, B: variable, Offset: ir.DataAt + ir.WordBytes*(dataWords+i)})
		}
	})
	return &ir.Program{Code: code, Registers: g.registers, Data: make([]int64, 2*dataWords), Functions: g.functions}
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
		g.exits = nil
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
	g.emit(ir.Instr{Op: ir.Block, Body: body})
}

func (g *generator) loop(depth int) {
	const mostTurns = 3
	turns := g.op(ir.Copy, zero, zero)
	body := g.within(func() {
		g.statements(depth)
		g.emit(ir.Instr{Op: ir.Add, To: turns.Reg, A: turns, B: ir.Constant(1)})
		g.emit(ir.Instr{Op: ir.Jump, Test: ir.Compare(ir.Less, turns, ir.Constant(mostTurns)), Label: g.code})
	})
	g.emit(ir.Instr{Op: ir.Loop, Body: body})
}

func (g *generator) jump() {
	jump := ir.Instr{Op: ir.Jump, Test: g.test(g.IntN(3)), Label: oneOf(g, g.exits...)}
	jump.Body = oneOf(g, nil, g.within(g.assign))
	if g.oneIn(60) {
		jump.Body = g.within(func() { g.emit(ir.Instr{Op: ir.Exit}) })
	}
	if g.oneIn(12) {
		jump.Test.Is = ir.Always
	}
	g.emit(jump)
}

func (g *generator) assign() {
	value := g.integer(g.IntN(4))
	if g.oneIn(4) {
		g.emit(ir.Instr{Op: ir.Store, A: g.address(1), B: value, Offset: g.offset()})
		return
	}
	g.emit(ir.Instr{Op: ir.Copy, To: g.variable().Reg, A: value})
}

// integer writes an expression of at most some depth.
func (g *generator) integer(depth int) ir.Operand {
	if depth <= 0 || g.oneIn(5) {
		return oneOf(g, g.variable(), g.variable(), ir.Constant(g.number()))
	}
	depth--
	if g.countsBits && g.oneIn(3) {
		return g.op(oneOf(g, ir.LeadingZeros, ir.TrailingZeros, ir.OnesCount), g.integer(depth), zero)
	}
	switch g.IntN(12) {
	case 0:
		return g.op(oneOf(g, ir.Copy, ir.Copy, ir.LeadingZeros, ir.TrailingZeros, ir.OnesCount), g.integer(depth), zero)
	case 1, 2:
		return g.division(depth)
	case 3:
		return g.result(ir.Instr{Op: ir.Select, A: g.integer(depth), B: g.integer(depth), Test: g.test(depth)})
	case 4:
		return g.result(ir.Instr{Op: ir.Load, A: g.address(depth), Offset: g.offset()})
	case 5:
		return g.op(oneOf(g, ir.FromFloat, ir.FloatLess, ir.FloatEqual), g.float(depth), g.float(depth))
	}
	op := oneOf(g, ir.Add, ir.Sub, ir.Mul, ir.And, ir.And, ir.Or, ir.Xor, ir.Shl, ir.Shr, ir.ShrUnsigned)
	if g.oneIn(20) {
		op = oneOf(g, ir.MulHigh, ir.MulHighUnsigned)
	}
	return g.op(op, g.integer(depth), g.integer(depth))
}

// division never divides by 0 or -1, which could trap.
func (g *generator) division(depth int) ir.Operand {
	divisor := ir.Constant(oneOf[int64](g, 2, 3, 10, 70, -5, math.MaxInt64-1))
	if g.oneIn(2) {
		even := g.op(ir.Shl, g.integer(depth), ir.Constant(1))
		divisor = g.op(ir.Or, even, ir.Constant(2))
	}
	if g.oneIn(2) {
		low32 := func(o ir.Operand) ir.Operand { return g.op(ir.And, o, ir.Constant(math.MaxUint32)) }
		return g.op(oneOf(g, ir.Quo32, ir.Rem32), low32(g.integer(depth)), low32(divisor))
	}
	return g.op(oneOf(g, ir.Quo, ir.Rem), g.integer(depth), divisor)
}

func (g *generator) float(depth int) ir.Operand {
	if depth <= 0 || g.oneIn(2) {
		converted := g.op(ir.ToFloat, g.integer(depth), zero)
		return oneOf(g, converted, ir.Constant(ir.FloatWord(float64(g.number())/4)))
	}
	op := oneOf(g, ir.FloatAdd, ir.FloatSub, ir.FloatMul, ir.FloatDiv, ir.FloatSqrt, ir.FloatFloor, ir.FloatCeil)
	return g.op(op, g.float(depth-1), g.float(depth-1))
}

func (g *generator) test(depth int) ir.Test {
	x := g.integer(depth)
	y := oneOf(g, zero, g.integer(depth))
	if g.oneIn(2) {
		x, y = y, x
	}
	return ir.Compare(oneOf(g, ir.Equal, ir.NotEqual, ir.Less, ir.NotLess, ir.Below, ir.NotBelow), x, y)
}

// address is less than half the size of the data, so that with any offset it lies within the data.
func (g *generator) address(depth int) ir.Operand {
	if g.oneIn(3) {
		return ir.Constant(ir.WordBytes * g.Int64N(dataWords/2))
	}
	index := g.op(ir.And, g.integer(depth), ir.Constant(dataWords/4-1))
	base := ir.Constant(ir.WordBytes * g.Int64N(dataWords/4))
	return g.op(ir.Add, base, g.op(ir.Shl, index, ir.Constant(ir.WordShift)))
}

func (g *generator) offset() int64 { return ir.DataAt + ir.WordBytes*g.Int64N(dataWords/2) }

// number favours what compilers treat apart: small numbers, and those near a power of two.
func (g *generator) number() int64 {
	power := int64(1) << g.IntN(64)
	return oneOf(g,
		0, 0, 1, -1, g.Int64N(80)-8, g.Int64N(80)-8,
		power, power-1, -power, power+1, ^power,
		int64(g.Uint64())>>g.IntN(64))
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
