package native

import (
	"bytes"
	"cmp"
	"context"
	"math"
	"math/rand/v2"
	"os"
	"os/exec"
	"runtime"
	"slices"
	"strconv"
	"testing"

	"github.com/grundy-dev/grundy/internal/rules/lower"
)

// author writes random code that never traps. Its first registers are variables, which stay
// live to the end, so that some are spilled. Each of the rest is used about once, so that some are fused.
type author struct {
	*rand.Rand
	code      *lower.Code
	exits     []*lower.Code
	variables int
	registers int
	counts    bool // a third of its operations count bits
}

const dataWords = 64

func constant(n int64) lower.Operand { return lower.Operand{Const: n} }

func oneOf[T any](a *author, choices ...T) T { return choices[a.IntN(len(choices))] }

func (a *author) number() int64 {
	power := int64(1) << a.IntN(64)
	return oneOf(a, 0, 0, 1, -1, a.Int64N(80)-8, a.Int64N(80)-8, power, power-1, -power, power+1, ^power, int64(a.Uint64())>>a.IntN(64))
}

func (a *author) emit(in lower.Instr) { a.code.Instrs = append(a.code.Instrs, in) }

func (a *author) result(in lower.Instr) lower.Operand {
	a.registers++
	in.To = lower.Reg(a.registers)
	a.emit(in)
	return lower.Operand{Reg: in.To}
}

func (a *author) op(op lower.Op, x, y lower.Operand) lower.Operand {
	return a.result(lower.Instr{Op: op, A: x, B: y})
}

func (a *author) variable() lower.Operand {
	return lower.Operand{Reg: lower.Reg(1 + a.IntN(a.variables))}
}

func (a *author) address(depth int) lower.Operand {
	if a.IntN(3) == 0 {
		return constant(8 * a.Int64N(dataWords/2))
	}
	index := a.op(lower.And, a.integer(depth), constant(dataWords/4-1))
	return a.op(lower.Add, constant(8*a.Int64N(dataWords/4)), a.op(lower.Shl, index, constant(3)))
}

func (a *author) offset() int64 { return lower.DataAt + 8*a.Int64N(dataWords/2) }

func (a *author) test(depth int) lower.Test {
	x, y := a.integer(depth), oneOf(a, constant(0), a.integer(depth))
	if a.IntN(2) == 0 {
		x, y = y, x
	}
	return lower.Test{Is: lower.Equal + lower.Relation(a.IntN(6)), A: x, B: y}
}

func (a *author) integer(depth int) lower.Operand {
	if depth--; depth < 0 || a.IntN(5) == 0 {
		return oneOf(a, a.variable(), a.variable(), constant(a.number()))
	}
	if a.counts && a.IntN(3) == 0 {
		return a.op(oneOf(a, lower.LeadingZeros, lower.OnesCount), a.integer(depth), constant(0))
	}
	switch a.IntN(12) {
	case 0:
		return a.op(oneOf(a, lower.Copy, lower.Copy, lower.LeadingZeros, lower.OnesCount), a.integer(depth), constant(0))
	case 1, 2:
		divisor := constant(oneOf[int64](a, 2, 3, 10, 70, -5, math.MaxInt64-1))
		if a.IntN(2) == 0 {
			divisor = a.op(lower.Or, a.op(lower.Shl, a.integer(depth), constant(1)), constant(2))
		}
		if a.IntN(2) == 0 {
			narrow := func(o lower.Operand) lower.Operand { return a.op(lower.And, o, constant(math.MaxUint32)) }
			return a.op(oneOf(a, lower.Quo32, lower.Rem32), narrow(a.integer(depth)), narrow(divisor))
		}
		return a.op(oneOf(a, lower.Quo, lower.Rem), a.integer(depth), divisor)
	case 3:
		return a.result(lower.Instr{Op: lower.Select, A: a.integer(depth), B: a.integer(depth), Test: a.test(depth)})
	case 4:
		return a.result(lower.Instr{Op: lower.Load, A: a.address(depth), Offset: a.offset()})
	case 5:
		return a.op(oneOf(a, lower.FromFloat, lower.FloatLess, lower.FloatEqual), a.float(depth), a.float(depth))
	}
	return a.op(oneOf(a, lower.Add, lower.Sub, lower.Mul, lower.And, lower.And, lower.Or, lower.Xor, lower.Shl, lower.Shr), a.integer(depth), a.integer(depth))
}

func (a *author) float(depth int) lower.Operand {
	if depth <= 0 || a.IntN(2) == 0 {
		return oneOf(a, a.op(lower.ToFloat, a.integer(depth), constant(0)), constant(word(float64(a.number())/4)))
	}
	return a.op(lower.FloatAdd+lower.Op(a.IntN(int(lower.FloatLess-lower.FloatAdd))), a.float(depth-1), a.float(depth-1))
}

func (a *author) within(body func()) *lower.Code {
	outer, inner := a.code, new(lower.Code)
	a.code = inner
	body()
	a.code = outer
	return inner
}

func (a *author) assign() {
	value := a.integer(a.IntN(4))
	if a.IntN(4) == 0 {
		a.emit(lower.Instr{Op: lower.Store, A: a.address(1), B: value, Offset: a.offset()})
	} else {
		a.emit(lower.Instr{Op: lower.Copy, To: a.variable().Reg, A: value})
	}
}

func (a *author) statements(depth int) {
	for range 1 + a.IntN(7) {
		switch kind := a.IntN(8); {
		case kind < 2 && depth > 0:
			a.emit(lower.Instr{Op: lower.Block, Body: a.within(func() {
				a.exits = append(a.exits, a.code)
				a.statements(depth - 1)
				a.exits = a.exits[:len(a.exits)-1]
			})})
		case kind == 2 && depth > 0:
			turns := a.op(lower.Copy, constant(0), constant(0))
			a.emit(lower.Instr{Op: lower.Loop, Body: a.within(func() {
				a.statements(depth - 1)
				a.emit(lower.Instr{Op: lower.Add, To: turns.Reg, A: turns, B: constant(1)})
				a.emit(lower.Instr{Op: lower.Jump, Test: lower.Test{Is: lower.Less, A: turns, B: constant(3)}, Label: a.code})
			})})
		case kind < 5 && len(a.exits) > 0:
			jump := lower.Instr{Op: lower.Jump, Test: a.test(a.IntN(3)), Label: oneOf(a, a.exits...), Body: oneOf(a, nil, a.within(a.assign))}
			if a.IntN(12) == 0 {
				jump.Test.Is = lower.Always
			}
			a.emit(jump)
		default:
			a.assign()
		}
	}
}

func (a *author) program() *lower.Program {
	a.variables = 2 + a.IntN(dataWords/2+8)
	a.registers = a.variables
	code := a.within(func() {
		for i := range int64(a.variables) {
			a.emit(lower.Instr{Op: lower.Load, To: lower.Reg(i + 1), Offset: lower.DataAt + 8*i})
		}
		a.statements(3)
		a.statements(3)
		for i := range int64(a.variables) {
			a.emit(lower.Instr{Op: lower.Store, B: lower.Operand{Reg: lower.Reg(i + 1)}, Offset: lower.DataAt + 8*(dataWords+i)})
		}
	})
	return &lower.Program{Code: code, Registers: a.registers, Data: make([]int64, 2*dataWords)}
}

// TestRandomCode holds the machine code against a plain run of the same instructions. GRUNDY_PROGRAMS says how many to try.
func TestRandomCode(t *testing.T) {
	count, _ := strconv.Atoi(cmp.Or(os.Getenv("GRUNDY_PROGRAMS"), "1500"))
	tryRandomCode(t, count, false)
}

func TestRandomCodeThatCountsBits(t *testing.T) { tryRandomCode(t, 40, true) }

// The processors are QEMU's models. Each has what wazero asks for, and lacks something else that it uses.
func TestOlderProcessors(t *testing.T) {
	qemu, err := exec.LookPath("qemu-x86_64")
	if err != nil || runtime.GOARCH != "amd64" || testing.Short() {
		t.Skip("this is a long test, which needs amd64 and qemu-x86_64 (Debian's qemu-user)")
	}
	for name, model := range map[string]string{
		"no POPCNT":         "Penryn",
		"no LZCNT":          "Nehalem",
		"BMI2 but no LZCNT": "Haswell,-abm",
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			cmd := exec.Command(qemu, "-cpu", model, os.Args[0], "-test.v", "-test.run", "^TestRandomCode")
			cmd.Env = append(os.Environ(), "GRUNDY_PROGRAMS=100")
			output, err := cmd.CombinedOutput()
			if err != nil || !bytes.Contains(output, []byte("--- PASS: TestRandomCodeThatCountsBits")) {
				t.Errorf("%v\n%.2000s", err, output)
			}
		})
	}
}

func tryRandomCode(t *testing.T, count int, countsBits bool) {
	for seed := range count {
		a := &author{Rand: rand.New(rand.NewPCG(uint64(seed), 1)), counts: countsBits}
		program := a.program()
		module, err := Compile(program)
		if err != nil {
			t.Fatalf("seed %d: %v", seed, err)
		}
		in, err := module.NewInstance(0)
		if err != nil {
			t.Fatal(err)
		}
		memory := in.words[:in.nodes]
		for range 8 {
			for i := range dataWords {
				memory[lower.DataAt/8+i] = a.number()
			}
			want := plain{make([]int64, program.Registers+1), slices.Clone(memory)}
			want.run(program.Code)
			if err := in.expand.CallWithStack(context.Background(), nil); err != nil || !slices.Equal(memory, want.words) {
				t.Errorf("seed %d: the machine code differs, in %d registers: %v", seed, program.Registers, err)
				break
			}
		}
		module.Close()
	}
}
