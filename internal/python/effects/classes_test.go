package effects

import (
	"math/rand/v2"
	"testing"

	"github.com/grundy-dev/grundy/internal/python/eval"
)

const classPrelude = `
from dataclasses import dataclass, field, replace
from enum import Enum
from functools import cached_property, lru_cache
from typing import NamedTuple
class Box:
    shelf = [0]
    def __init__(self, items): self.items = items
    def get(self): return self.items
    def put(self, items): self.items = items
    def grow(self): self.items.append(7)
    @property
    def held(self): return self.items
    @held.setter
    def held(self, items): self.items = items
    @cached_property
    def spare(self): return [3]
    @classmethod
    def of(cls, items): return cls(items)
    @staticmethod
    def same(x): return x
class Crate(Box):
    def __init__(self, items): super().__init__(items)
    def get(self): return super().get()
    def __getitem__(self, i): return self.items
    def __setitem__(self, i, items): self.items = items
    def __add__(self, other): return other
    def __iadd__(self, items):
        self.items = items
        return self
    def __iter__(self): yield self.items
    def __call__(self): return self.items
BOX = Crate([1])
`

func TestFindsChangesThroughObjects(t *testing.T) {
	for _, source := range []string{
		"def f(n): BOX.items = n",
		"def f(n): BOX.put(n)",
		"def f(n): BOX.held = n",
		"def f(n): del BOX.items",
		"def f(n): BOX[0] = n",
		"def f(n):\n box = BOX\n box += [n]",
		"def f(n): object.__setattr__(BOX, 'items', n)",
		"def f(n): Box.put(BOX, n)",
		"def f(n): Box.count = n",
		"def f(n): type(Box(n)).count = n",
		"def f(n): Box(n).__class__.count = n",
		"def f(n): Box(n).shelf.append(n)",
		"def f(n): BOX.spare.pop()",
		"def f(n):\n later = BOX.grow\n later()",
		"later = BOX.grow\ndef f(n): later()",
		"f = BOX.put",
		"def f(n): list(map(Box.grow, [BOX]))",
		"class A:\n made = 0\n def __init__(self): A.made += 1\ndef f(n): A()",
		"class A:\n @classmethod\n def note(cls, n): cls.last = n\ndef f(n): A().note(n)",
		"class A:\n def __len__(self): return FLAT.pop()\ndef f(n): return 1 if A() else 0",
		"class A:\n def __lt__(self, other): other.clear()\ndef f(n): return A() < FLAT",
		"class A:\n def __next__(self): self.n = 1\nKEPT = A()\ndef f(n): next(KEPT)",
		"class A:\n def __call__(self, row): row.pop()\ndef f(n): sorted(ROWS, key=A())",
		"class A:\n def __getattr__(self, name): return FLAT\ndef f(n): A().rows.pop()",
		"class A:\n @cache\n def step(self, n): self.last = n\nKEPT = A()\ndef f(n): KEPT.step(n)",
		"class A:\n def __hash__(self): return 0\n @cache\n def step(self): pass\ndef f(n): A().step()",
		"@cache\ndef made(n): return Box(n)\ndef f(n): made(n).put(1)",
		"@dataclass(frozen=True)\nclass P:\n def step(self): FLAT.pop()\ndef f(p): p.step()",
		"@dataclass(frozen=True)\nclass P:\n def __post_init__(self): FLAT.pop()\ndef f(p): replace(p)",
		"@dataclass\nclass P:\n n: int = field(default_factory=lambda: FLAT.pop())\ndef f(n): P()",
		"@dataclass\nclass P:\n box: Box = BOX\ndef f(n): P().box.put(n)",
		"class P(NamedTuple):\n row: list = FLAT\ndef f(n): P().row.pop()",
		"class P(NamedTuple):\n n: int\n def step(self): FLAT.pop()\ndef f(n): P._make([n])._replace().step()",
		"class E(Enum):\n A = 1\ndef f(p): p.seen = True",
		"class E(Enum):\n A = [1]\ndef f(p): p.value.pop()",
		"class E(Enum):\n A = [1]\ndef f(n):\n for e in E: e.value.pop()",
		"def f(n):\n match Box(n):\n  case Box(shelf=row): row.pop()",
	} {
		module := load(t, classPrelude+source)
		if NewAccount(module).OfRule(global(module, "f")) == nil {
			t.Errorf("no change was found in\n%s", source)
		}
	}
}

func TestOrdinaryClassesArePure(t *testing.T) {
	const board = `
class Side(Enum):
    X = 1
    O = 2
    @property
    def other(self): return Side.O if self is Side.X else Side.X
@dataclass(frozen=True)
class Vec:
    x: int
    y: int
    def __add__(self, other): return Vec(self.x + other.x, self.y + other.y)
STEPS = [Vec(0, 1), Vec(1, 0)]
@dataclass(frozen=True)
class Board:
    cells: tuple = (0, 0)
    turn: Side = Side.X
    def __post_init__(self): object.__setattr__(self, "cells", tuple(sorted(self.cells)))
    def won(self): return any(all(self.cells[i] for i in row) for row in ROWS)
    def play(self, i):
        cells = list(self.cells)
        cells[i] = self.turn.value
        return replace(self, cells=tuple(cells), turn=self.turn.other)
`
	const solution = `
class Solution:
    def wins(self, piles):
        self.piles = piles
        self.seen = {}
        return self.best(0) > 0
    @lru_cache(None)
    def best(self, i): return i < len(self.piles) and self.piles[i] - self.best(i + 1)
    @cache
    def takes(self, n): return tuple(k for k in FLAT if k <= n)
KEPT = Solution()
`
	for _, source := range []string{
		board + "def f(b): return [b.play(i) for i in range(2) if not b.won()]",
		board + "def f(b):\n out = []\n for step in STEPS:\n  at = b + step\n  at += step\n  out.append(at)",
		board + "def f(b): return sorted((Board((i,), side) for side in Side for i in FLAT), key=lambda b: b.cells)",
		solution + "def f(*piles): return Solution().wins(list(piles))",
		solution + "def f(n): return [n - k for k in KEPT.takes(n)]",
		classPrelude + "def f(n):\n box = Box([n])\n box.grow()\n box.held = [1]\n return box.get()",
		classPrelude + "def f(n):\n box = Crate([n])\n box[0] = [2]\n box += [3]\n return box()",
		classPrelude + "def f(n): return BOX.get()[0] + BOX.held[0] + len(BOX.spare) + Box.shelf[0]",
	} {
		module := load(t, classPrelude+source)
		if change := NewAccount(module).OfRule(global(module, "f")); change != nil {
			t.Errorf("%s\nline %q %s", source, change.Place.Source, change.What)
		}
	}
}

// In these, @ stands for a list, % for a Crate, and $ for a statement.
var classProductions = map[rune][]string{
	'@': {"a", "[2]", "[1]", "FLAT", "%.items", "%.get()", "%.held", "%.spare", "%.shelf", "%[0]", "%()", "list(@)",
		"(% + @)", "Box.same(@)", "Box.get(%)", "next(iter(%))", "max(%)", "Pair(@, @).left", "Record(@).items",
		"replace(Record([]), items=@).items", "(lambda get: get())(%.get)", "sum([@], %)"},
	'%': {"b", "Crate([1])", "Crate(a)", "BOX", "Crate(@)", "Crate.of(@)", "copy(%)", "deepcopy(%)", "type(%)(@)",
		"[%][0]", "(% + %)", "%.of(@)", "Record(%).items"},
	'$': {"a = @", "b = %", "a = @", "b = %", "@.append(7)", "%.grow()", "%.put(@)", "%.items = @", "%.held = @",
		"%[0] = @", "b += @", "%.items += [7]", "Box.grow(%)", "for a in %: pass", "operator.setitem(%, 0, @)"},
}

// What is said to be pure must leave every kept value as it was.
func TestRandomObjects(t *testing.T) {
	const helpers = classPrelude + `
class Pair(NamedTuple):
    left: list
    right: list
@dataclass(frozen=True)
class Record:
    items: list
def state(): return repr((FLAT, Box.shelf, BOX.items, BOX.spare))
def f(n):
 a, b = [1], Crate([2])
`
	chance := rand.New(rand.NewPCG(2, 2))
	var pure, changed int
	for range 1000 {
		body := ""
		for range 3 {
			body += " " + produce(chance, classProductions, '$', 1+chance.IntN(2)) + "\n"
		}
		module := load(t, helpers+body)
		change := NewAccount(module).OfRule(global(module, "f"))
		before, _ := module.Call(global(module, "state"))
		module.Call(global(module, "f"), eval.Int(0)) // it may raise, having changed something
		after, _ := module.Call(global(module, "state"))
		if before.Str() != after.Str() {
			changed++
		}
		if change != nil {
			continue
		}
		pure++
		if before.Str() != after.Str() {
			t.Fatalf("this is said to be pure, but changes %s to %s:\n%s", before.Str(), after.Str(), body)
		}
	}
	if pure < 150 || changed < 150 {
		t.Errorf("only %d programs were pure, and %d changed something", pure, changed)
	}
}

func TestFingerprintsOfObjects(t *testing.T) {
	after := func(code string) Fingerprint {
		module := load(t, classPrelude+"def f(n): return BOX.get()\n"+code)
		return TakeFingerprint(module, global(module, "f"))
	}
	for code, same := range map[string]bool{
		"": true, "BOX.put([1])": true, "Box([5])": true,
		"BOX.grow()": false, "BOX.extra = 1": false, "Box.shelf.pop()": false, "Box.get = Box.grow": false,
	} {
		if after(code).Same(after("")) != same {
			t.Errorf("after %q the fingerprint is the same: %v", code, !same)
		}
	}
}
