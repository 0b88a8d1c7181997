package native

import (
	"bytes"
	"cmp"
	"context"
	"math/rand/v2"
	"os"
	"os/exec"
	"runtime"
	"slices"
	"strconv"
	"testing"
)

// TestRandomCode holds the machine code against the interpreter. GRUNDY_PROGRAMS says how many programs to try.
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
		g := &generator{Rand: rand.New(rand.NewPCG(uint64(seed), 1)), countsBits: countsBits}
		tryProgram(t, seed, g)
	}
}

// tryProgram runs one random program both ways, on several lots of random data.
func tryProgram(t *testing.T, seed int, g *generator) {
	const runs = 8
	program := g.program()
	module, err := Compile(program)
	if err != nil {
		t.Fatalf("seed %d: %v", seed, err)
	}
	defer module.Close()
	in, err := module.NewInstance(0)
	if err != nil {
		t.Fatal(err)
	}
	memory := in.words[:in.nodes]
	for range runs {
		for i := range dataWords {
			memory[dataIndex+i] = g.number()
		}
		want := slices.Clone(memory)
		program.Run(want)
		err := in.expand.CallWithStack(context.Background(), nil)
		if err != nil || !slices.Equal(memory, want) {
			t.Errorf("seed %d: the machine code differs, in %d registers: %v", seed, program.Registers, err)
			return
		}
	}
}
