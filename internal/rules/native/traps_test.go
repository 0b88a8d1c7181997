package native

import (
	"io"
	"math"
	"runtime"
	"runtime/pprof"
	"slices"
	"testing"

	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/rules/ir"
	"github.com/grundy-dev/grundy/internal/rules/native/amd64"
)

var x, y, z = ir.Operand{Reg: 1}, ir.Operand{Reg: 2}, ir.Operand{Reg: 3}

func codeOf(instrs ...ir.Instr) *ir.Code { return &ir.Code{Instrs: instrs} }

// programOn runs some instructions on the register x, which comes from the status word and goes back there.
func programOn(instrs ...ir.Instr) *ir.Program {
	load := ir.Instr{Op: ir.Load, To: x.Reg, Offset: ir.StatusAt}
	store := ir.Instr{Op: ir.Store, B: x, Offset: ir.StatusAt}
	all := slices.Concat([]ir.Instr{load}, instrs, []ir.Instr{store})
	return &ir.Program{Code: codeOf(all...), Registers: 3}
}

func onEachBackEnd(t *testing.T, program *ir.Program, test func(t *testing.T, in *Instance)) {
	for name, compile := range backEnds() {
		t.Run(name, func(t *testing.T) {
			module, in := start(t, compile, program)
			defer module.Close()
			test(t, in)
		})
	}
}

func runOn(in *Instance, input int64) (result int64, trapped bool) {
	*in.header(ir.StatusAt) = input
	trapped = in.runner.run()
	return *in.header(ir.StatusAt), trapped
}

func TestAnAddressOutsideTheMemoryIsATrap(t *testing.T) {
	for _, offset := range []int64{0, 1000, 100_000} {
		for _, access := range []ir.Instr{{Op: ir.Load, To: x.Reg}, {Op: ir.Store}} {
			access.A = x
			access.Offset = offset
			onEachBackEnd(t, programOn(access), func(t *testing.T, in *Instance) {
				size := ir.WordBytes * int64(len(in.words))
				for address, want := range map[int64]bool{0: false, -offset - 8: true, size: true, 1 << 31: true} {
					if _, trapped := runOn(in, address); trapped != want {
						t.Errorf("at %d with the offset %d: trapped is %v", address, offset, trapped)
					}
				}
			})
		}
	}
}

// The direct back end checks only the first of two accesses that are near each other.
func TestASecondAccessStaysInTheMemory(t *testing.T) {
	for _, distance := range []int64{-8, 8, amd64.Slack - 8, amd64.Slack, amd64.Slack + 8} {
		program := programOn(
			ir.Instr{Op: ir.Store, A: x},
			ir.Instr{Op: ir.Add, To: y.Reg, A: x, B: ir.Constant(distance)},
			ir.Instr{Op: ir.Store, A: y},
		)
		onEachBackEnd(t, program, func(t *testing.T, in *Instance) {
			size := ir.WordBytes * int64(len(in.words))
			limit := size - amd64.Slack
			for _, address := range []int64{0, limit - ir.WordBytes, limit, size - ir.WordBytes} {
				_, trapped := runOn(in, address)
				if second := address + distance; !trapped && (second < 0 || second >= size) {
					t.Errorf("a store at %d, after one at %d, did not trap", second, address)
				}
			}
		})
	}
}

func TestDivisionNeverEndsTheProcess(t *testing.T) {
	for _, op := range []ir.Op{ir.Quo, ir.Rem, ir.Quo32, ir.Rem32} {
		program := programOn(ir.Instr{Op: op, To: x.Reg, A: ir.Constant(7), B: x})
		onEachBackEnd(t, program, func(t *testing.T, in *Instance) {
			if _, trapped := runOn(in, 0); !trapped {
				t.Errorf("operation %d took a divisor of 0", op)
			}
		})
	}
	for _, dividend := range []int64{7, math.MinInt64} {
		program := programOn(ir.Instr{Op: ir.Quo, To: x.Reg, A: ir.Constant(dividend), B: x})
		onEachBackEnd(t, program, func(t *testing.T, in *Instance) {
			if got, trapped := runOn(in, -1); got != -dividend && !(trapped && dividend == math.MinInt64) {
				t.Errorf("%d / -1 gave %d", dividend, got)
			}
		})
	}
}

// summing adds up the numbers from its input down to 1, with a call for each.
func summing() *ir.Program {
	sum := &ir.Function{Code: new(ir.Code), Registers: 2, Params: 1, Results: []ir.Reg{x.Reg}}
	sum.Code.Instrs = []ir.Instr{
		{Op: ir.Jump, Test: ir.Compare(ir.Equal, x, ir.Constant(1)), Label: sum.Code},
		{Op: ir.Sub, To: y.Reg, A: x, B: ir.Constant(1)},
		{Op: ir.Call, Call: &ir.CallSite{Args: []ir.Operand{y}, Results: []ir.Reg{y.Reg}}},
		{Op: ir.Add, To: x.Reg, A: x, B: y},
	}
	program := programOn(ir.Instr{Op: ir.Call, Call: &ir.CallSite{Args: []ir.Operand{x}, Results: []ir.Reg{x.Reg}}})
	program.Functions = []*ir.Function{sum}
	return program
}

func TestDepthOfCalls(t *testing.T) {
	onEachBackEnd(t, summing(), func(t *testing.T, in *Instance) {
		if _, trapped := runOn(in, 0); !trapped {
			t.Error("recursion without end did not trap")
		}
		if got, trapped := runOn(in, ir.MostDepth); trapped || got != ir.MostDepth*(ir.MostDepth+1)/2 {
			t.Errorf("the deepest recursion gave %d (trapped: %v)", got, trapped)
		}
	})
}

// The profiler and the garbage collector both send signals to a thread that is in machine code.
func TestSignals(t *testing.T) {
	if err := pprof.StartCPUProfile(io.Discard); err == nil {
		defer pprof.StopCPUProfile()
	}
	onEachBackEnd(t, summing(), func(t *testing.T, in *Instance) {
		const collections, leastRuns = 20, 5000
		done := make(chan struct{})
		go func() {
			defer close(done)
			for range collections {
				runtime.GC()
			}
		}()
		for runs := 0; ; runs++ {
			if got, trapped := runOn(in, ir.MostDepth); trapped || got != ir.MostDepth*(ir.MostDepth+1)/2 {
				t.Fatalf("got %d (trapped: %v)", got, trapped)
			}
			select {
			case <-done:
				if runs >= leastRuns {
					return
				}
			default:
			}
		}
	})
}

// The program gives one position as many moves as its word says, and does not look for the end of the output.
func TestOutputGrows(t *testing.T) {
	loop := new(ir.Code)
	loop.Instrs = []ir.Instr{
		{Op: ir.Store, A: y, B: x},
		{Op: ir.Add, To: y.Reg, A: y, B: ir.Constant(ir.WordBytes)},
		{Op: ir.Sub, To: x.Reg, A: x, B: ir.Constant(1)},
		{Op: ir.Jump, Test: ir.Compare(ir.Less, zero, x), Label: loop},
	}
	program := &ir.Program{Registers: 3, Code: codeOf(
		ir.Instr{Op: ir.Load, To: x.Reg, Offset: ir.InputAt},
		ir.Instr{Op: ir.Load, To: x.Reg, A: x, Offset: ir.WordBytes},
		ir.Instr{Op: ir.Load, To: y.Reg, Offset: ir.OutputAt},
		ir.Instr{Op: ir.Load, To: z.Reg, Offset: ir.NodesAt},
		ir.Instr{Op: ir.Store, A: z, B: x, Offset: ir.NodeEnd},
		ir.Instr{Op: ir.Loop, Body: loop},
		ir.Instr{Op: ir.Store, Offset: ir.CountAt},
	)}
	onEachBackEnd(t, program, func(t *testing.T, in *Instance) {
		var out game.Expansion
		room := int64(len(in.words) - in.output)
		for _, count := range []int64{1, room - 1, room, room + 1, 3 * room} {
			expanded := in.Expand([]game.Position{{count}}, &out)
			if !expanded || int64(len(out.Words)) != count || slices.Index(out.Words, 1) != len(out.Words)-1 {
				t.Fatalf("%d moves came as %d", count, len(out.Words))
			}
		}
		if in.Expand([]game.Position{{leastMemory}}, &out) {
			t.Error("more moves came than fit in the instance's memory")
		}
	})
}
