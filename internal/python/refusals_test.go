package python_test

import (
	"context"
	"errors"
	"os/exec"
	"strings"
	"testing"

	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/python/stdlib"
)

// guarded puts a program within a try that would swallow any exception.
func guarded(source string) string {
	return "try:\n " + strings.ReplaceAll(source, "\n", "\n ") + "\nexcept BaseException: pass"
}

func TestWhatIsNotModelledCannotBeCaught(t *testing.T) {
	for source, want := range map[string]string{
		"(5).conjugate":                 "int.conjugate cannot be used",
		"hasattr(1.5, 'hex')":           "float.hex cannot be used",
		"getattr([], '__setitem__', 0)": "list.__setitem__ cannot be used",
		"hasattr(list, '__hash__')":     "list.__hash__ cannot be used",
		"(1).__add__(2.0)":              "use the operator +",
		"ValueError().note = 1":         "cannot be assigned in rules",
		"__file__":                      "__file__ is not available",
		"type('A', (), {})":             "type cannot make a class",
		"list[int] == list":             "a type hint",
		"'²'.isdigit()":                 "str.isdigit cannot be used on ²",
		"import sys\nsys.argv == []":    "sys.argv is not available",
		"from math import *\ngamma":     "or is a part of math that is not available",

		"class A(dict): pass":                                               "a class cannot derive from dict",
		"class A(metaclass=type): pass":                                     "a keyword in a class statement",
		"class A:\n def __get__(s, o, t): pass":                             "a class cannot define __get__",
		"class A: pass\nA().__dict__":                                       "A.__dict__ cannot be used",
		"class A: pass\nA.__mro__":                                          "A.__mro__ cannot be used",
		"class A:\n def f(s): [super() for _ in 'a']\nA().f()":              "super() cannot be used here",
		"import enum\nclass A(enum.IntFlag): pass":                          "enum.IntFlag is not available",
		"import typing\nclass A(typing.NamedTuple):\n def __len__(s): pass": "a named tuple cannot define __len__",

		"from typing import Iterable\nisinstance([], Iterable[int])": "a type hint",
		"import copy\ncopy.copy(zip())":                              "a zip cannot be copied",
		"list(map(lambda x: next(x), [iter([])]))":                   "StopIteration cannot be used to end an iterator",
		"g = (x for x in 'ab')\nmax(g, key=lambda x: next(g))":       "a generator cannot be resumed",

		"g = (x for x in 'ab')\ntry: sum(g)\nexcept TypeError: next(g, 0)": "a generator cannot be resumed",
	} {
		if _, err := run(guarded(source), game.Limits{}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", source, err, want)
		}
	}
}

func TestUseOfAnImportThatIsNotOffered(t *testing.T) {
	for source, want := range map[string]string{
		"import os.path\n\nx = 1 + os.sep":                   "f.py:3:9: the module os is not available",
		"import numpy as np\ndef f(): return np.pi\nf()":     "f.py:2:17: the module numpy is not available",
		"from random import randint\nprint(randint(1, 2))":   "f.py:2:7: the module random is not available",
		"import random\nn = random.randint(1, 5)\nrange(n)":  "f.py:3:7: the module random is not available",
		"import random\na = [1]\nx = random.shuffle(a)":      "f.py:3:5: the module random is not available",
		"import io\ntry: f = io.open('x')\nexcept: pass":     "f.py:2:10: the module io is not available",
		"import os\nos.remove('x')":                          "f.py:2:1: the module os is not available",
		"def f():\n import gc\n return lambda: gc\nf()()":    "f.py:3:17: the module gc is not available",
		"import os\ntry: os is None\nexcept NameError: pass": "f.py:2:6: the module os is not available",
		"from numpy import sum\nsum([1])":                    "f.py:2:1: the module numpy is not available",
		"from numpy import *\nmax(1, 0)":                     "f.py:2:1: the module numpy is not available",
		"from math import e\nfrom cmath import *\ne":         "f.py:3:1: the module cmath is not available",
		"from random import *\nrandint(1, 2)":                "f.py:2:1: name 'randint' is not defined, or is a part",
		"from math import isqr\nisqr(4)":                     "did you mean isqrt?",
		"import itertool\nitertool.chain()":                  "did you mean itertools?",
	} {
		if _, err := run(source, game.Limits{}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", source, err, want)
		}
	}
}

func TestHostCanTellALackingGlobalFromAnAbsentOne(t *testing.T) {
	program, err := eval.Compile("f.py", []byte("from settings import misere, size\nsize = 3"))
	if err != nil {
		t.Fatal(err)
	}
	module, err := program.Run(context.Background(), eval.Config{})
	if err != nil {
		t.Fatal(err)
	}
	if err := module.Lacking("misere"); err == nil || !strings.Contains(err.Error(), "the module settings") {
		t.Errorf("misere: got %v", err)
	}
	if err := errors.Join(module.Lacking("size"), module.Lacking("scoring")); err != nil {
		t.Error(err)
	}
}

func TestSyntaxThatCPythonRejects(t *testing.T) {
	for source, want := range map[string]string{
		"match 1:\n case a, a: pass":            "names a twice",
		"match 1:\n case a | 2: pass":           "never reached",
		"match 1:\n case [a] | [b]: pass":       "different names",
		"match 1:\n case {key: 1}: pass":        "a literal or a dotted name",
		"[0 for a in b if (c := 1) for c in b]": "own variable",
		"[0 for a in (b := [])]":                "runs over",
		"def f(*, **k): pass":                   "bare *",
		"def f():\n global a\n a: int = 1":      "cannot be annotated",
	} {
		if _, err := eval.Compile("f.py", []byte(source)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", source, err, want)
		}
	}
}

// Every name that CPython 3.11 gives a value, or has among its builtins, is found here or refused.
func TestNoNameOfCPythonIsDenied(t *testing.T) {
	const head = "from collections import *\nimport functools as f, itertools as i\n"
	const lister = head + `import builtins, sys
assert sys.version_info[:2] == (3, 11)
print(*dir(builtins), sep="\n")
for text in """1 True 1.5 '' () [] set() frozenset() {} range(1) slice(1) None {}.keys() {}.items() {}.values()
    deque() Counter() OrderedDict() OrderedDict().keys() defaultdict() namedtuple('P','x')(1) iter([]) i.chain()
    f.partial(abs) f.cache(abs) f.cmp_to_key(max)(1) (lambda:(yield))() (lambda:0) abs [].pop
    KeyError() OSError() NameError() StopIteration()""".split():
    for owner in text, f"type({text})":
        for name in dir(eval(owner)):
            if hasattr(eval(owner), name) and not (name == "__wrapped__" and owner != text):
                print(f"assert hasattr({owner}, {name!r})")`
	listed, err := exec.Command("python3", "-c", lister).Output()
	if err != nil {
		t.Skip("no CPython 3.11: ", err)
	}
	for line := range strings.Lines(string(listed)) {
		var raised *eval.Exception
		if _, err := run(head+line, game.Limits{}); errors.As(err, &raised) {
			t.Errorf("%s: %v", strings.TrimSpace(line), err)
		}
	}
	for _, library := range stdlib.Libraries() {
		if !library.Complete {
			continue
		}
		const public = "import sys; print(*[n for n in dir(__import__(sys.argv[1])) if n[0] != '_'])"
		names, err := exec.Command("python3", "-c", public, library.Name).Output()
		if err != nil {
			t.Fatal(err)
		}
		for name := range strings.FieldsSeq(string(names)) {
			if _, found := library.Members()[name]; !found {
				t.Errorf("%s is not complete: it lacks %s", library.Name, name)
			}
		}
	}
}
