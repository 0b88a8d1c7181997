package python_test

import (
	"bytes"
	"context"
	"flag"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/python/stdlib"
)

var update = flag.Bool("update", false, "rewrite each expected output with CPython's")

// run runs a program with the standard library, and returns what it printed.
func run(source string, limits game.Limits) (string, error) {
	program, err := eval.Compile("f.py", []byte(source))
	if err != nil {
		return "", err
	}
	var out bytes.Buffer
	config := eval.Config{Libraries: stdlib.Libraries(), Print: &out, Limits: limits}
	_, err = program.Run(context.Background(), config)
	return out.String(), err
}

// wantFault runs a program that must fail, with an error of a given kind that holds a given text.
func wantFault(t *testing.T, source string, limits game.Limits, kind diag.Kind, text string) {
	t.Helper()
	_, err := run(source, limits)
	if err == nil || !strings.Contains(err.Error(), text) {
		t.Errorf("%q: got %v, want %q", source, err, text)
		return
	}
	if got := diag.From(err).Kind; got != kind {
		t.Errorf("%q: the error is of kind %v, not %v", source, got, kind)
	}
}

func readFile(t *testing.T, path string) string {
	t.Helper()
	content, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(content)
}

// runCPython returns what CPython prints for a program.
func runCPython(t *testing.T, path string) string {
	t.Helper()
	out, err := exec.Command("python3", "-X", "utf8", path).Output()
	if err != nil {
		t.Fatal("CPython: ", err)
	}
	return string(out)
}

func compareLines(t *testing.T, who, got, want string) {
	t.Helper()
	gotLines, wantLines := strings.Split(got, "\n"), strings.Split(want, "\n")
	for i := range min(len(gotLines), len(wantLines)) {
		if gotLines[i] != wantLines[i] {
			t.Errorf("%s, line %d of the output:\n got %s\nwant %s", who, i+1, gotLines[i], wantLines[i])
		}
	}
	if len(gotLines) != len(wantLines) {
		t.Errorf("%s printed %d lines, not %d", who, len(gotLines), len(wantLines))
	}
}

// Each program's expected output is CPython's, and is checked against CPython again where there is one.
func TestLanguage(t *testing.T) {
	programs, _ := filepath.Glob("testdata/*.py")
	if len(programs) == 0 {
		t.Fatal("no programs")
	}
	_, err := exec.LookPath("python3")
	askCPython := err == nil || os.Getenv("CI") != "" // in CI, its absence is a failure
	for _, path := range programs {
		t.Run(filepath.Base(path), func(t *testing.T) {
			expectedPath := strings.TrimSuffix(path, ".py") + ".out"
			if *update {
				if err := os.WriteFile(expectedPath, []byte(runCPython(t, path)), 0o666); err != nil {
					t.Fatal(err)
				}
			}
			want := readFile(t, expectedPath)
			got, err := run(readFile(t, path), game.Limits{})
			if err != nil {
				t.Error(diag.From(err).Report())
			}
			compareLines(t, "the evaluator", got, want)
			if askCPython {
				compareLines(t, "CPython", runCPython(t, path), want)
			}
		})
	}
}

func TestErrors(t *testing.T) {
	for _, test := range []struct{ source, want string }{
		{
			"takes = 1\ndef f(n): return take\nf(1)",
			"f.py:2:18: NameError: name 'take' is not defined; f was called at f.py:3:1; did you mean takes?",
		},
		{"isqrt(4)", "add: from math import isqrt"},
		{"math.pi", "add: import math"},
		{"class A(list): pass", "f.py:1:1: a class cannot derive from list"},
		{"async def f(): pass", "async cannot be used"},
		{"with open('x') as f: pass", "rules open no files"},
		{"open('x')", "open is not available"},
		{"import sys\nread = sys.stdin.readline\nread()", "f.py:3:1: sys.stdin.readline is not available"},
		{"int(b'1')", "bytes cannot be used"},
		{"(1, 2).append(3)", "a position is frozen"},
		{"[].apend(3)", "did you mean append?"},
		{"(1,) + [2]", "write (x,)"},
		{"range(4 / 2)", "divide with //"},
		{"n = 0\ndef f(): n += 1\nf()", "add: global n"},
		{"def f(a): pass\nf()", "f.py:2:1: TypeError: f() is missing its argument 'a'"},
		{"def f(): print((yield))\nlist(f())", "a line of its own"},
		{"assert 1 > 2, 'no'", "f.py:1:8: AssertionError: no"},
	} {
		wantFault(t, test.source, game.Limits{}, diag.Input, test.want)
	}
}

// smallMemory keeps the tests of limits from taking much.
const smallMemory = 64 << 20

func TestMemoryLimit(t *testing.T) {
	for _, source := range []string{
		"[0] * 10**12",
		"2 ** 10**12",
		"1 << 10**30",
		"'a' * 10**12",
		"list(range(10**12))",
		"f'{1:{10**12}}'",
		"import math\nmath.factorial(10**12)",
		"s = 'a'\nwhile True: s += s",
	} {
		wantFault(t, source, game.Limits{Memory: smallMemory}, diag.Limit, "--memory")
	}
}

func TestTimeLimit(t *testing.T) {
	limits := game.Limits{Memory: smallMemory, CallTimeout: 20 * time.Millisecond}
	for _, source := range []string{
		"while True: pass",
		"while True:\n try: 1/0\n except: pass",
		"sum(range(10**15))",
		"import itertools\n0 in itertools.count(1)",
		"a = ()\nfor i in range(99): a = a, a\nhash(a)",
	} {
		wantFault(t, source, limits, diag.Limit, "--call-timeout")
	}
}

func TestRecursionLimit(t *testing.T) {
	for _, source := range []string{
		"def f(): f()\ntry: f()\nexcept: pass",
		"def f(): yield from f()\nlist(f())",
		"a = []\na.append(a)\nrepr(a)",
		"a = [1]\nfor i in range(20000): a = map(abs, a)\nlist(a)",
	} {
		wantFault(t, source, game.Limits{Memory: smallMemory}, diag.Limit, "--max-calls")
	}
}

func TestDeepRecursionOutgrowsOneStack(t *testing.T) {
	const source = "def f(n): return n and 1 + f(n - 1)\nprint(f(300_000))"
	got, err := run(source, game.Limits{MaxCalls: 1e6, CallTimeout: time.Hour})
	if got != "300000\n" || err != nil {
		t.Errorf("got %q, %v", got, err)
	}
}

// These are CPython's values with glibc. They are not in testdata, since other C libraries round some differently.
func TestTrigonometryIsCorrectlyRounded(t *testing.T) {
	const source = "from math import *\nprint(sin(2), cos(pi / 2), tan(1), atan(7), acos(-0.5), asin(0.3))"
	const want = "0.9092974268256817 6.123233995736766e-17 1.5574077246549023 " +
		"1.4288992721907328 2.0943951023931957 0.3046926540153975\n"
	if got, err := run(source, game.Limits{}); got != want || err != nil {
		t.Errorf("got %q, %v", got, err)
	}
}
