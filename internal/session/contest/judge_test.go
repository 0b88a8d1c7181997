package contest

import (
	"fmt"
	"io"
	"os"
	"strconv"
	"strings"
	"testing"
	"time"
)

// solutionArgument makes the test binary act as a contest solution. The next argument names its fault.
const solutionArgument = "act-as-solution"

func TestMain(m *testing.M) {
	if len(os.Args) == 3 && os.Args[1] == solutionArgument {
		actAsSolution(os.Args[2])
		return
	}
	os.Exit(m.Run())
}

// actAsSolution answers each line of the form "heap N" for the game of heapRow, and goes wrong from heap 5 on.
func actAsSolution(fault string) {
	input, _ := io.ReadAll(os.Stdin)
	answered := 0
	for line := range strings.Lines(string(input)) {
		number, isHeap := strings.CutPrefix(strings.TrimSpace(line), "heap ")
		if !isHeap {
			continue
		}
		n, _ := strconv.Atoi(number)
		switch {
		case n >= 5 && fault == "crash":
			fmt.Fprintln(os.Stderr, "too large")
			os.Exit(1)
		case n >= 5 && fault == "odd word":
			fmt.Println("Maybe")
		case n >= 5 && fault == "wrong", answered >= 5 && fault == "stale state", n%10 == 0:
			fmt.Println("Second")
		default:
			fmt.Println("First")
		}
		answered++
	}
}

func TestAJudgeFindsTheSmallestFailure(t *testing.T) {
	self, err := os.Executable()
	if err != nil {
		t.Fatal(err)
	}
	var tests []Test
	for n := range 12 {
		tests = append(tests, Test{Row: heapRow(n), Input: fmt.Sprintln("heap", n)})
	}
	for _, c := range []struct {
		fault     string
		counted   bool
		wantInput string // "" if it passes
		wantFault string
	}{
		{fault: "none"},
		{fault: "none", counted: true},
		{fault: "wrong", wantInput: "heap 5\n"},
		{fault: "wrong", counted: true, wantInput: "1\nheap 5\n"},
		{fault: "odd word", wantInput: "heap 5\n", wantFault: "'Maybe', which is no word for a win"},
		{fault: "crash", counted: true, wantInput: "1\nheap 5\n", wantFault: "too large"},
		{fault: "stale state", counted: true, wantInput: "6\nheap 0\nheap 1\nheap 2\nheap 3\nheap 4\nheap 5\n"},
	} {
		t.Run(c.fault, func(t *testing.T) {
			program := Program{Command: []string{self, solutionArgument, c.fault}, Limit: time.Minute}
			judge := Judge{Program: program, Format: Format{Counted: c.counted}}
			result, err := judge.Check(t.Context(), tests, time.Now().Add(time.Hour))
			if err != nil {
				t.Fatal(err)
			}
			var got Failure
			if result.Failure != nil {
				got = *result.Failure
			}
			if got.Input != c.wantInput || !strings.Contains(got.Fault, c.wantFault) {
				t.Errorf("it fails on %q with %q; want %q with %q", got.Input, got.Fault, c.wantInput, c.wantFault)
			}
		})
	}
}
