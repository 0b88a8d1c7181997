package native

import (
	"bytes"
	"cmp"
	"math/rand/v2"
	"os"
	"os/exec"
	"runtime"
	"slices"
	"strconv"
	"testing"

	"github.com/grundy-dev/grundy/internal/rules/ir"
	"github.com/grundy-dev/grundy/internal/rules/ir/ssa"
)

// TestRandomCode holds the machine code against the interpreter. GRUNDY_PROGRAMS says how many programs to try.
func TestRandomCode(t *testing.T) {
	count, _ := strconv.Atoi(cmp.Or(os.Getenv("GRUNDY_PROGRAMS"), "600"))
	tryRandomCode(t, count, false)
}

func TestRandomCodeThatCountsBits(t *testing.T) { tryRandomCode(t, 40, true) }

// The processors are QEMU's models. Each lacks something that the direct back end needs, and that wazero uses unasked.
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
		g := &generator{Rand: rand.New(rand.NewPCG(uint64(seed), 1)), countsBits: countsBits}
		tryProgram(t, seed, g)
	}
}

// backEnds has each way to compile a program that can be used here.
func backEnds() map[string]func(*ir.Program) (code, error) {
	all := map[string]func(*ir.Program) (code, error){
		"wazero": func(p *ir.Program) (code, error) { return compileWasm(optimized(p).Structured()) },
	}
	if canRunDirect() {
		all["direct"] = func(p *ir.Program) (code, error) { return compileDirect(optimized(p)) }
		all["direct, not optimised"] = func(p *ir.Program) (code, error) { return compileDirect(ssa.Build(p)) }
	}
	return all
}

// start compiles a program, and makes an instance of it. The caller must close the module.
func start(t *testing.T, compile func(*ir.Program) (code, error), program *ir.Program) (*Module, *Instance) {
	t.Helper()
	compiled, err := compile(program)
	if err != nil {
		t.Fatal(err)
	}
	module := &Module{code: compiled, data: program.Data}
	in, err := module.NewInstance(0)
	if err != nil {
		t.Fatal(err)
	}
	return module, in
}

// tryProgram runs one random program in every way, on several lots of random data.
func tryProgram(t *testing.T, seed int, g *generator) {
	const runs = 8
	program := g.program()
	improved := optimized(program).Structured()
	var before, after [runs][]int64
	for run := range runs {
		before[run] = g.memory(program)
		after[run] = slices.Clone(before[run])
		program.Run(after[run])
		memory := slices.Clone(before[run])
		improved.Run(memory)
		if !sameMemory(memory, after[run]) {
			t.Fatalf("seed %d: the optimised program differs, in %d registers", seed, program.Registers)
		}
	}
	for name, compile := range backEnds() {
		if name == "wazero" && canRunDirect() && seed%4 != 0 { // it takes ten times as long as the others
			continue
		}
		module, in := start(t, compile, program)
		for run := range runs {
			memory := in.words[:copy(in.words, before[run])]
			if trapped := in.runner.run(); trapped || !sameMemory(memory, after[run]) {
				t.Fatalf("seed %d: %s differs, in %d registers (trapped: %v)", seed, name, program.Registers, trapped)
			}
		}
		module.Close()
	}
}

// sameMemory does not compare the header's spare words.
func sameMemory(a, b []int64) bool {
	const spare = ir.SpareAt / ir.WordBytes
	return slices.Equal(a[:spare], b[:spare]) && slices.Equal(a[dataIndex:], b[dataIndex:])
}
