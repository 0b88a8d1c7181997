// Package python_test runs the Python package's own tests, so that go test covers them.
package python_test

import (
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"testing"

	"github.com/grundy-dev/grundy/internal/front/cli"
)

// asCommand, in the environment, has this test's binary be the command grundy. That saves building one.
const asCommand = "GRUNDY_TEST_AS_COMMAND"

func TestMain(m *testing.M) {
	if os.Getenv(asCommand) != "" {
		os.Exit(cli.Main())
	}
	os.Exit(m.Run())
}

var skipped = regexp.MustCompile(`(?m)^(\w+) .* skipped '(.*)'$`)

func TestPackage(t *testing.T) {
	const isNewEnough = "import sys; sys.exit(sys.version_info < (3, 10))"
	if exec.Command("python3", "-c", isNewEnough).Run() != nil {
		t.Skip("the Python package needs python3, 3.10 or later")
	}
	// go test runs a test again only if a file that it has looked at has changed.
	err := filepath.WalkDir(".", func(path string, _ fs.DirEntry, _ error) error {
		_, err := os.Stat(path)
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	cmd := exec.CommandContext(t.Context(), "python3", "-B", "-m", "unittest", "-v", "-b")
	cmd.Dir = "tests" // here, grundy.py would hide the package
	source, binary := absolute(t, "src"), absolute(t, os.Args[0])
	cmd.Env = append(os.Environ(), asCommand+"=1", "GRUNDY_BINARY="+binary, "PYTHONPATH="+source)
	output, err := cmd.CombinedOutput()
	if err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	for _, found := range skipped.FindAllSubmatch(output, -1) {
		t.Run(string(found[1]), func(t *testing.T) { t.Skip(string(found[2])) })
	}
}

func absolute(t *testing.T, path string) string {
	whole, err := filepath.Abs(path)
	if err != nil {
		t.Fatal(err)
	}
	return whole
}
