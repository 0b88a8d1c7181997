package compat

import (
	"compress/gzip"
	"io"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

// TestScripts runs each script in its own copy of release 1's files. Besides testscript's commands there are:
//
//	grundy ARGS         run the binary, which must succeed
//	exits CODE ARGS     run the binary, which must end with that code
//	json PATTERN...     the last output has a line for each pattern, and each matches as in matchJSON
//	jsonline N PATTERN  line N of the last output, counted from 1, matches
//	gunzip FILE.gz      unpack to FILE
func TestScripts(t *testing.T) {
	watchSources()
	testscript.Run(t, testscript.Params{
		Dir: "testdata/scripts",
		Setup: func(env *testscript.Env) error {
			return os.CopyFS(env.WorkDir, os.DirFS(release1))
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"grundy":   affirmed(func(ts *testscript.TestScript, args []string) { runExpecting(ts, 0, args) }),
			"exits":    affirmed(exits),
			"json":     affirmed(jsonLines),
			"jsonline": affirmed(jsonLine),
			"gunzip":   affirmed(gunzip),
		},
	})
}

// affirmed makes a script's command that refuses a leading "!".
func affirmed(run func(*testscript.TestScript, []string)) func(*testscript.TestScript, bool, []string) {
	return func(ts *testscript.TestScript, negated bool, args []string) {
		if negated {
			ts.Fatalf("this command cannot be negated")
		}
		run(ts, args)
	}
}

func runExpecting(ts *testscript.TestScript, code int, args []string) {
	err := ts.Exec(binary, args...)
	if got := exitCode(err); got != code {
		ts.Fatalf("the exit code is %d (%v), want %d", got, err, code)
	}
}

func exits(ts *testscript.TestScript, args []string) {
	code, err := strconv.Atoi(args[0])
	ts.Check(err)
	runExpecting(ts, code, args[1:])
}

func outputLines(ts *testscript.TestScript) []string {
	return slices.Collect(strings.Lines(ts.ReadFile("stdout")))
}

func jsonLines(ts *testscript.TestScript, patterns []string) {
	lines := outputLines(ts)
	if len(lines) != len(patterns) {
		ts.Fatalf("the output has %d lines, want %d", len(lines), len(patterns))
	}
	for i, line := range lines {
		ts.Check(matchJSON(line, patterns[i]))
	}
}

func jsonLine(ts *testscript.TestScript, args []string) {
	number, err := strconv.Atoi(args[0])
	ts.Check(err)
	lines := outputLines(ts)
	if len(lines) < number {
		ts.Fatalf("the output has only %d lines", len(lines))
	}
	ts.Check(matchJSON(lines[number-1], args[1]))
}

func gunzip(ts *testscript.TestScript, args []string) {
	packed, err := gzip.NewReader(strings.NewReader(ts.ReadFile(args[0])))
	ts.Check(err)
	data, err := io.ReadAll(packed)
	ts.Check(err)
	ts.Check(os.WriteFile(ts.MkAbs(strings.TrimSuffix(args[0], ".gz")), data, 0o600))
}
