package main

// These tests run the whole command, as a user does. Most are the transcripts in testdata, which this file runs, and
// the examples of the manual (manual_test.go). The other files test what a transcript cannot show: signals, limits on
// time and memory, special files and older processors.

import (
	"flag"
	"os"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

const examplesFolder = "../../examples"

var update = flag.Bool("update", false, "rewrite the expected files within transcripts")

// TestMain puts a command named grundy on the PATH. It is the test binary, which then runs main.
func TestMain(m *testing.M) { testscript.Main(m, map[string]func(){"grundy": main}) }

// TestTranscripts runs each testdata/*.txtar in a folder of its own, which also holds the example rule files.
//
// A transcript must pass on a slow machine. So a command whose answer depends on how far it gets within --budget or
// --time-limit is given a generous one.
func TestTranscripts(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir:           "testdata",
		UpdateScripts: *update,
		Setup:         func(env *testscript.Env) error { return os.CopyFS(env.WorkDir, os.DirFS(examplesFolder)) },
		Cmds:          map[string]func(*testscript.TestScript, bool, []string){"exits": exits},
	})
}

// exits is the line "exits CODE COMMAND..." of a transcript, which runs a command that must fail with that code.
func exits(ts *testscript.TestScript, _ bool, args []string) {
	code, command := args[0], args[1:]
	err := ts.Exec(command[0], command[1:]...)
	if err == nil || !strings.HasSuffix(err.Error(), "exit status "+code) {
		ts.Fatalf("got %v, want exit status %s", err, code)
	}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func bytesOnDisk(t *testing.T, path string) []byte {
	t.Helper()
	data, err := os.ReadFile(path)
	must(t, err)
	return data
}
