package python_test

import (
	"cmp"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"testing"

	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/python/eval"
)

// Random families of classes are put through random operations. Each method notes that it was called, so the order in
// which Python asks them is compared too.

const classesPrelude = `
from copy import copy, deepcopy
from dataclasses import astuple, dataclass, field, replace
from enum import Enum, IntEnum
from functools import cached_property, total_ordering
from typing import NamedTuple
log = []
def note(name, result):
    log.append(name)
    return result
def trial(work):
    try:
        outcome = repr(work())
    except Exception as e:
        outcome = type(e).__name__
    print(outcome if " object" not in outcome else "an address", log)
    log.clear()
def quietly_sorted(items): # CPython's sort asks twice when it is told NotImplemented
    try:
        return sorted(items)
    finally:
        log.clear()
def add_to(a, b):
    a += b
    return a
def matched(v):
    match v:
        case A(x=0): return "zero"
        case B(n): return n
        case C(p=n): return n
`

// families are the ways to begin the root class. Each gives it an attribute x.
var families = []string{
	"class A:\n def __init__(self, x): self.x = x\n",
	"class A:\n __slots__ = 'x',\n def __init__(self, x): self.x = x\n",
	"@dataclass\nclass A:\n x: int\n",
	"@dataclass(frozen=True, order=True)\nclass A:\n x: int\n y: int = field(default=1, compare=False)\n",
	"class A(NamedTuple):\n x: int\n y: int = 1\n",
	"class A(Exception):\n x = property(lambda self: self.args[0])\n",
	"class A(Enum):\n x = property(lambda self: self.value)\n",
	"class A(IntEnum):\n x = property(lambda self: self.value)\n",
}

// classMembers are the lines of a class. In them, # stands for its name, and ? for a result.
var classMembers = []string{
	"def __eq__(self, o): return note('#==', ?)", "def __ne__(self, o): return note('#!=', ?)",
	"def __lt__(self, o): return note('#<', ?)", "def __ge__(self, o): return note('#>=', ?)",
	"def __gt__(self, o): return note('#>', ?)", "def __hash__(self): return self.x % 2",
	"def __add__(self, o): return note('#+', ?)", "def __radd__(self, o): return note('#r+', ?)",
	"def __iadd__(self, o): return note('#+=', ?)", "def __rmul__(self, o): return note('#r*', ?)",
	"def __neg__(self): return ?", "def __bool__(self): return self.x > 0", "def __len__(self): return self.x",
	"def __getitem__(self, i): return 'ab'[i]", "def __iter__(self): return iter(range(self.x))",
	"def __contains__(self, o): return ?", "def __call__(self, *a): return a", "def __index__(self): return self.x",
	"def __repr__(self): return '#!'", "def __str__(self): return '#:' + super().__str__()[:1]",
	"def m(self): return '#'", "def m(self): return '#' + super().m()", "m = staticmethod(lambda: '#')",
	"m = classmethod(lambda cls: cls.__name__)", "p = property(lambda self: note('#.p', self.x))",
	"p = property(lambda self: self.q, lambda self, v: note('#.p=', v))",
	"p = cached_property(lambda self: note('#', 5))",
	"def __getattr__(self, name): return note('#?', 7) if name in 'pq' else object.nothing",
}

var classResults = []string{"NotImplemented", "NotImplemented", "True", "False", "self.x", "None", "'#'"}

// classTrials are what is done. In them, @ stands for an instance, and $ for any operand.
var classTrials = []string{
	"$ == $", "$ != $", "$ < $", "$ >= $", "$ <= $", "$ > $", "$ + $", "$ * $", "add_to($, $)", "-@", "not @", "len(@)",
	"list(@)", "$ in @", "@ in [$, $]", "@[1]", "'abc'[@]", "@(1)", "str(@)", "f'{@}'", "@", "@.m()", "type(@).m()",
	"@.p", "hasattr(@, 'p')", "getattr(@, 'q', 0)", "setattr(@, 'q', 3)", "setattr(@, 'p', 4)", "setattr(@, 'x', 2)",
	"delattr(@, 'q')", "isinstance(@, B)", "max(@, @)", "quietly_sorted([@, @, @])", "(1, @) < (1, @)", "sum([@, @])",
	"copy(@).x", "deepcopy([@])", "replace(@, x=5)", "astuple(@)", "matched(@)", "int(@)", "list(reversed(@))",
	"hash(@) is None", "[*@][:1]",
}

func pick(chance *rand.Rand, options ...string) string { return options[chance.IntN(len(options))] }

func randomClassBody(chance *rand.Rand, name string) (body string) {
	for range chance.IntN(5) {
		member := strings.ReplaceAll(pick(chance, classMembers...), "return ?", "return "+pick(chance, classResults...))
		member = strings.ReplaceAll(member, ", ?)", ", "+pick(chance, classResults...)+")")
		body += " " + strings.ReplaceAll(member, "#", name) + "\n"
	}
	return body + " pass\n"
}

func randomClassProgram(seed int) string {
	const trials = 25
	chance := rand.New(rand.NewPCG(uint64(seed), 0))
	family := pick(chance, families...)
	source := family + randomClassBody(chance, "A")
	classes := []string{"A", "B", "C", "D"}
	if strings.Contains(family, "Enum") { // one with members has no subclass
		classes = []string{"B", "C"}
		for _, name := range classes {
			source += "class " + name + "(A):\n ZERO = 0\n ONE = 1\n TWO = 2\n" + randomClassBody(chance, name)
		}
	} else {
		source += pick(chance, "", "", "", "@total_ordering\n") + "class B(A):\n" + randomClassBody(chance, "B")
		source += "class C(" + pick(chance, "A", "B") + "):\n" + randomClassBody(chance, "C")
		source += "class D(" + pick(chance, "C", "C, B", "C, A") + "):\n" + randomClassBody(chance, "D")
	}
	for _, name := range []string{"u", "v", "w"} {
		source += name + " = " + fmt.Sprintf("%s(%d)", pick(chance, classes...), chance.IntN(3)) + "\n"
	}
	for range trials {
		trial := pick(chance, classTrials...)
		for strings.Contains(trial, "$") {
			trial = strings.Replace(trial, "$", pick(chance, "@", "@", "@", "@", "1", "(1, 1)", "[0]"), 1)
		}
		for strings.Contains(trial, "@") {
			trial = strings.Replace(trial, "@", pick(chance, "u", "v", "w"), 1)
		}
		source += "trial(lambda: " + trial + ")\n"
	}
	return source
}

// programSeparator stands between the programs that CPython is given, and between their outputs.
const programSeparator = "-----\n"

const runEachProgram = `import sys
for source in sys.stdin.read().split("-----\n"):
    try:
        exec(source, {"__name__": "rules"})
    except Exception:
        print("it does not load")
    print("-----")`

func TestRandomClasses(t *testing.T) {
	count, err := strconv.Atoi(cmp.Or(os.Getenv("GRUNDY_PROGRAMS"), "400"))
	if err != nil {
		t.Fatal(err)
	}
	var programs []string
	for seed := range count {
		programs = append(programs, classesPrelude+randomClassProgram(seed))
	}
	oracle := exec.Command("python3", "-c", "import sys; assert sys.version_info[:2] == (3, 11)\n"+runEachProgram)
	oracle.Stdin = strings.NewReader(strings.Join(programs, programSeparator))
	printed, err := oracle.Output()
	if err != nil {
		t.Skip("no CPython 3.11: ", err)
	}
	wanted := strings.Split(string(printed), programSeparator)
	refused := 0
	for seed, program := range programs {
		got, err := run(program, game.Limits{})
		var raised *eval.Exception
		switch {
		case errors.As(err, &raised):
			got += "it does not load\n"
		case err != nil: // what it printed before the refusal must still be right
			refused++
			wanted[seed] = wanted[seed][:min(len(got), len(wanted[seed]))]
		}
		if got != wanted[seed] {
			t.Errorf("seed %d: %s", seed, firstDifference(program, got, wanted[seed]))
		}
	}
	if refused > count/3 {
		t.Errorf("%d of %d programs were refused", refused, count)
	}
}

// firstDifference shows the classes of a program, and the first trial whose output is wrong.
func firstDifference(program, got, want string) string {
	parts := strings.Split(strings.TrimPrefix(program, classesPrelude), "trial(")
	gotLines, wantLines := strings.Split(got, "\n"), strings.Split(want, "\n")
	i := 0
	for i+1 < min(len(gotLines), len(wantLines)) && gotLines[i] == wantLines[i] {
		i++
	}
	trial := parts[min(i+1, len(parts)-1)]
	return fmt.Sprintf("trial(%s got %s\nwant %s\n%s", trial, gotLines[i], wantLines[i], parts[0])
}
