package compat

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"sync"
	"testing"
)

// release1 is the folder of the files that release 1 wrote or read.
const release1 = "testdata/release1"

// binary is the absolute path of the program under test.
var binary = os.Getenv("GRUNDY_BINARY")

func TestMain(m *testing.M) {
	if binary != "" {
		os.Exit(m.Run())
	}
	code, err := buildAndRun(m)
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
	os.Exit(code)
}

func buildAndRun(m *testing.M) (code int, err error) {
	folder, err := os.MkdirTemp("", "grundy-compat")
	if err != nil {
		return 0, err
	}
	defer os.RemoveAll(folder)

	binary = filepath.Join(folder, "grundy.exe") // Windows needs the suffix, and the others do not mind it
	output, err := exec.Command("go", "build", "-o", binary, "../cmd/grundy").CombinedOutput()
	if err != nil {
		return 0, fmt.Errorf("building grundy: %w\n%s", err, output)
	}
	return m.Run(), nil
}

// watchSources makes go test run these tests again when the binary's source changes. Its cache sees the folders that a
// test reads, but not what a child process such as go build reads, nor what is read before the tests begin.
var watchSources = sync.OnceFunc(func() {
	for _, folder := range []string{"../cmd", "../internal"} {
		filepath.WalkDir(folder, func(_ string, _ fs.DirEntry, err error) error { return err })
	}
})

// command prepares a run of the binary in the folder of release 1's files, which it must not change.
func command(t *testing.T, args ...string) *exec.Cmd {
	watchSources()
	cmd := exec.CommandContext(t.Context(), binary, args...)
	cmd.Dir = release1
	return cmd
}

// output runs a command that must succeed, and returns what it printed.
func output(t *testing.T, args ...string) string {
	t.Helper()
	var stderr bytes.Buffer
	cmd := command(t, args...)
	cmd.Stderr = &stderr
	stdout, err := cmd.Output()
	if err != nil {
		t.Fatalf("grundy %q: %v\n%s", args, err, &stderr)
	}
	return string(stdout)
}

// exitCode gives the code with which a process ended, or -1 if it did not start or a signal ended it.
func exitCode(err error) int {
	if err == nil {
		return 0
	}
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		return exit.ExitCode()
	}
	return -1
}

func readFile(t *testing.T, name string) string {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(release1, name))
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}
