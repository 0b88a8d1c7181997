package rules

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/python/eval"
)

const (
	programsPerBatch = 100 // CPython is started once for each batch
	callsPerProgram  = 6
)

// programCount gives how many random programs to try: GRUNDY_PROGRAMS if that is set, and otherwise the usual count.
func programCount(t *testing.T, usual int) int {
	t.Helper()
	text := os.Getenv("GRUNDY_PROGRAMS")
	if text == "" {
		return usual
	}
	count, err := strconv.Atoi(text)
	if err != nil {
		t.Fatalf("GRUNDY_PROGRAMS: %v", err)
	}
	return count
}

// TestRandomPrograms holds machine code against the evaluator, and the evaluator against CPython, on the programs
// of grammar_test.go.
func TestRandomPrograms(t *testing.T) {
	if _, err := exec.LookPath("python3"); err != nil && os.Getenv("CI") == "" {
		t.Skip(err)
	}
	count := programCount(t, programsPerBatch)
	for first := 0; first < count && !t.Failed(); first += programsPerBatch {
		var batch []triedProgram
		for seed := first; seed < first+programsPerBatch; seed++ {
			batch = append(batch, tryProgram(t, seed))
		}
		checkEnoughWasCompared(t, batch)
		compareWithCPython(t, batch)
	}
}

// triedProgram is a random program, and what the evaluator made of some calls to it.
type triedProgram struct {
	seed        int
	body        string
	ranNatively bool
	calls       []triedCall
}

type triedCall struct {
	text   string // in Python
	output string // as cpythonScript would print it
	err    error
}

// tryProgram makes the program of a seed, compares the tiers on it, and evaluates some calls to it.
func tryProgram(t *testing.T, seed int) triedProgram {
	chance := rand.New(rand.NewPCG(uint64(seed), programStream))
	program := triedProgram{seed: seed, body: randomBody(chance)}
	f, err := loadSnippet(program.body, game.Limits{CallTimeout: time.Second, Memory: 256 << 20})
	if err != nil {
		t.Fatalf("%s\n%v", program.body, err)
	}

	fixedLength := seed%2 == 0
	err = compareTiers(f, chance, fixedLength)
	if errors.Is(err, errTiersDisagree) {
		t.Errorf("seed %d:\n%s\n%v", seed, program.body, err)
	}
	program.ranNatively = err == nil

	for range callsPerProgram {
		call := evaluateCall(t, f, randomArguments(chance, true))
		if !reachedLimit(call.err) { // CPython has no such limits, and might never end
			program.calls = append(program.calls, call)
		}
	}
	return program
}

// evaluateCall calls the file's snippet in the evaluator.
func evaluateCall(t *testing.T, f *File, arguments []eval.Value) triedCall {
	text := "snippet" + eval.Describe(eval.Tuple(arguments...))
	function, err := f.Module().Lambda("call", "repr([int(v) for v in "+text+"])", nil, nil)
	if err != nil {
		t.Fatal(err)
	}
	got, err := f.Module().Call(function)
	if err != nil {
		return triedCall{text: text, output: "error", err: err}
	}
	return triedCall{text: text, output: got.Str()}
}

// reachedLimit reports whether an error tells of a limit on time or memory.
func reachedLimit(err error) bool {
	if err == nil {
		return false
	}
	return strings.Contains(err.Error(), "limit") || strings.Contains(err.Error(), "more than")
}

// checkEnoughWasCompared keeps the test from passing only because most programs were refused or stopped.
func checkEnoughWasCompared(t *testing.T, batch []triedProgram) {
	const leastNative, leastEnded = 60, 500
	native, ended := 0, 0
	for _, program := range batch {
		if program.ranNatively {
			native++
		}
		ended += len(program.calls)
	}
	if native < leastNative || ended < leastEnded {
		t.Errorf("of %d programs only %d ran natively, and only %d of %d calls ended",
			len(batch), native, ended, len(batch)*callsPerProgram)
	}
}

// cpythonScript reads pairs of a source and its calls, and prints a line for each call.
const cpythonScript = `
import json, sys
for source, calls in json.load(sys.stdin):
    names = {}
    exec(source, names)
    for call in calls:
        try: print([int(v) for v in eval(call, names)])
        except Exception: print("error")
`

func compareWithCPython(t *testing.T, batch []triedProgram) {
	lines := runInCPython(t, batch)
	for _, program := range batch {
		for _, call := range program.calls {
			want := lines[0]
			lines = lines[1:]
			if call.output == want {
				continue
			}
			got := call.output
			if call.err != nil {
				got = fmt.Sprint("the error ", call.err)
			}
			t.Errorf("seed %d: %s\n%s\nCPython gives %.200s, and the evaluator %.400s",
				program.seed, call.text, program.body, want, got)
		}
	}
}

// runInCPython gives a line for each call of each program, in order.
func runInCPython(t *testing.T, batch []triedProgram) []string {
	var pairs [][]any
	for _, program := range batch {
		calls := []string{} // not nil, which JSON would write as null
		for _, call := range program.calls {
			calls = append(calls, call.text)
		}
		pairs = append(pairs, []any{snippetPrelude + program.body, calls})
	}
	input, err := json.Marshal(pairs)
	if err != nil {
		t.Fatal(err)
	}
	cmd := exec.Command("python3", "-B", "-X", "int_max_str_digits=0", "-c", cpythonScript)
	cmd.Stdin = bytes.NewReader(input)
	cmd.Dir = "../../python" // where the module grundy is
	output, err := cmd.Output()
	if err != nil {
		t.Fatal(err)
	}
	return strings.Split(string(output), "\n")
}

// TestRandomSnippets holds the tiers against each other on the snippets, with some of their numbers and operators
// changed. These reach many builtins that the grammar lacks.
func TestRandomSnippets(t *testing.T) {
	// The limits are tight, since some loops no longer end.
	limits := game.Limits{CallTimeout: 5 * time.Millisecond, Memory: 16 << 20}
	count := programCount(t, 200)
	bodies := snippetBodies(t)
	agreed := 0
	for seed := range count {
		chance := rand.New(rand.NewPCG(uint64(seed), mutationStream))
		body := mutatedBody(chance, bodies[seed%len(bodies)])
		f, err := loadSnippet(body, limits)
		if err != nil {
			continue // the target of an assignment was changed
		}
		fixedLength := chance.IntN(2) == 0
		err = compareTiers(f, chance, fixedLength)
		if err == nil {
			agreed++
			continue
		}
		// The evaluator may meet a limit that machine code does not.
		if errors.Is(err, errTiersDisagree) && !strings.Contains(err.Error(), "more than") {
			t.Errorf("seed %d:\n%s\n%.600v", seed, body, err)
		}
	}
	if agreed < count/2 {
		t.Errorf("only %d of %d ran natively", agreed, count)
	}
}
