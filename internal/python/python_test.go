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

func run(source string, limits game.Limits) (string, error) {
	var out bytes.Buffer
	program, err := eval.Compile("f.py", []byte(source))
	if err == nil {
		_, err = program.Run(context.Background(), eval.Config{Libraries: stdlib.Libraries(), Print: &out, Limits: limits})
	}
	return out.String(), err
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
	for _, path := range programs {
		t.Run(filepath.Base(path), func(t *testing.T) {
			expected := strings.TrimSuffix(path, ".py") + ".out"
			live, liveErr := exec.Command("python3", "-X", "utf8", path).Output()
			if *update && liveErr == nil {
				os.WriteFile(expected, live, 0o666)
			}
			source, _ := os.ReadFile(path)
			want, _ := os.ReadFile(expected)
			got, err := run(string(source), game.Limits{})
			if err != nil {
				t.Error(diag.From(err).Report())
			}
			compareLines(t, "the evaluator", got, string(want))
			if _, missing := exec.LookPath("python3"); missing == nil || os.Getenv("CI") != "" {
				if liveErr != nil {
					t.Fatal("CPython: ", liveErr)
				}
				compareLines(t, "CPython", string(live), string(want))
			}
		})
	}
}

func TestErrors(t *testing.T) {
	for source, want := range map[string]string{
		"takes = 1\ndef f(n): return take\nf(1)": "f.py:2:18: NameError: name 'take' is not defined; f was called at f.py:3:1; did you mean takes?",
		"isqrt(4)":                               "add: from math import isqrt",
		"math.pi":                                "add: import math",
		"class A: pass":                          "f.py:1:1: a class cannot be used",
		"async def f(): pass":                    "async cannot be used",
		"with a: pass":                           "a with statement cannot be used",
		"open('x')":                              "open is not available",
		"import sys\nread = sys.stdin.readline\nread()": "f.py:3:1: sys.stdin.readline is not available",
		"b'x'":                               "bytes cannot be used",
		"(1, 2).append(3)":                   "a position is frozen",
		"[].apend(3)":                        "did you mean append?",
		"(1,) + [2]":                         "write (x,)",
		"range(4 / 2)":                       "divide with //",
		"n = 0\ndef f(): n += 1\nf()":        "add: global n",
		"def f(a): pass\nf()":                "f.py:2:1: TypeError: f() is missing its argument 'a'",
		"def f(): print((yield))\nlist(f())": "a line of its own",
		"assert 1 > 2, 'no'":                 "f.py:1:8: AssertionError: no",
	} {
		if _, err := run(source, game.Limits{}); err == nil || !strings.Contains(err.Error(), want) || diag.From(err).Kind != diag.Input {
			t.Errorf("%q: got %v, want %q", source, err, want)
		}
	}
}

func TestLimits(t *testing.T) {
	for source, want := range map[string]string{
		"[0] * 10**12":                                             "--memory",
		"2 ** 10**12":                                              "--memory",
		"1 << 10**30":                                              "--memory",
		"'a' * 10**12":                                             "--memory",
		"list(range(10**12))":                                      "--memory",
		"f'{1:{10**12}}'":                                          "--memory",
		"import math\nmath.factorial(10**12)":                      "--memory",
		"s = 'a'\nwhile True: s += s":                              "--memory",
		"while True: pass":                                         "--call-timeout",
		"while True:\n try: 1/0\n except: pass":                    "--call-timeout",
		"sum(range(10**15))":                                       "--call-timeout",
		"import itertools\n0 in itertools.count(1)":                "--call-timeout",
		"a = ()\nfor i in range(99): a = a, a\nhash(a)":            "--call-timeout",
		"def f(): f()\ntry: f()\nexcept: pass":                     "--max-calls",
		"def f(): yield from f()\nlist(f())":                       "--max-calls",
		"a = []\na.append(a)\nrepr(a)":                             "--max-calls",
		"a = [1]\nfor i in range(20000): a = map(abs, a)\nlist(a)": "--max-calls",
	} {
		limits := game.Limits{Memory: 64 << 20}
		if want == "--call-timeout" {
			limits.CallTimeout = 20 * time.Millisecond
		}
		if _, err := run(source, limits); err == nil || !strings.Contains(err.Error(), want) || diag.From(err).Kind != diag.Limit {
			t.Errorf("%q: got %v, want %q", source, err, want)
		}
	}
}

func TestDeepRecursionOutgrowsOneStack(t *testing.T) {
	got, err := run("def f(n): return n and 1 + f(n - 1)\nprint(f(300_000))", game.Limits{MaxCalls: 1e6, CallTimeout: time.Hour})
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
