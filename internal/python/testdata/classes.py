from abc import ABC, ABCMeta, abstractmethod
from collections import namedtuple
from copy import copy, deepcopy
from functools import cache, cached_property, lru_cache, total_ordering
from typing import Generic, List, NamedTuple, Protocol, TypeVar
import heapq, math


def fails(f):
    try:
        return f()
    except Exception as e:
        return type(e).__name__


class Counter:
    """Counts."""
    made = 0
    steps = [i * 2 for i in range(3)]
    first = steps[1]

    def __init__(self, start=0, *, step=1):
        self.n, self.__step = start, step
        Counter.made += 1

    def bump(self, times=1):
        self.n += self.__step * times
        return self

    def __hidden(self): return "hidden"
    def show(self): return self.__hidden(), self.__hidden.__name__

    @staticmethod
    def double(x): return 2 * x

    @classmethod
    def named(cls, n): return cls(n), cls.__name__

    @property
    def half(self): return self.n // 2

    @half.setter
    def half(self, v): self.n = 2 * v

    @cached_property
    def once(self):
        print("working")
        return [self.n]


c = Counter(3, step=2)
print(c.bump().bump(times=2).n, Counter.made, c.made, Counter.first, c._Counter__step, c.show(), Counter.__doc__)
later = c.bump
later(5)
print(c.n, later == c.bump, later.__self__ is c, Counter.bump(c).n, c.double(4), Counter.named(1)[1], c.half)
c.half += 1
print(c.n, c.once, c.once is c.once, hasattr(c, "n"), hasattr(c, "m"), getattr(c, "m", 7), hasattr(c, "__len__"))
c.made = "own"
c.bump = lambda: "shadow"
print(c.made, Counter.made, c.bump(), type(c) is Counter, type(c).__name__, c.__class__ == Counter, callable(c))
del c.made, c.bump, c.once
setattr(c, "extra", 5)
print(c.made, c.bump().extra, c.once, fails(lambda: c.nothing), fails(lambda: Counter.nothing), fails(lambda: c + 1))
print(fails(lambda: Counter(1, 2)), fails(lambda: len(c)), fails(lambda: c < c), c == c, c != Counter(), bool(c))


class A:
    def __init__(self): self.log = ["A"]
    def who(self): return "A"
    @classmethod
    def make(cls): return cls()
    @property
    def size(self): return 1
class B(A):
    def __init__(self):
        super().__init__()
        self.log.append("B")
    def who(self): return "B" + super().who()
    @property
    def size(self): return super().size + 1
class C(A):
    def __init__(self):
        super(C, self).__init__()
        self.log.append("C")
    def who(self): return "C" + super().who() + __class__.__name__
class D(B, C):
    def who(self): return "D" + super().who()
    @classmethod
    def make(cls): return super().make().log


print(D().who(), D.make(), D().size, isinstance(D(), (int, C)), issubclass(D, A), issubclass(A, D), isinstance(A, type))
A.who = lambda self: "patched"
A.__len__ = lambda self: 0
print(D().who(), bool(D()), len(B()))
def crossed():
    class E(A, B): pass
class Bare: pass
print(fails(crossed), fails(lambda: Bare(1)), len({Bare(), Bare()}))

x = "global"
def scopes():
    x = "outer"
    y = "free"
    class Inner:
        before = x
        x = "class"
        seen = y
        listed = [x for _ in range(1)]
        def get(self): return x
    return Inner.before, Inner.seen, Inner.listed, Inner().get(), Inner.__qualname__
print(scopes())


@total_ordering
class Vec:
    __slots__ = ("x", "y")
    def __init__(self, x, y): self.x, self.y = x, y
    def __repr__(self): return f"Vec({self.x}, {self.y})"
    def __eq__(self, o): return (self.x, self.y) == (o.x, o.y) if isinstance(o, Vec) else NotImplemented
    def __lt__(self, o): return (self.x, self.y) < (o.x, o.y)
    def __hash__(self): return hash((self.x, self.y))
    def __add__(self, o): return Vec(self.x + o.x, self.y + o.y)
    def __radd__(self, o): return self if o == 0 else NotImplemented
    def __mul__(self, k): return Vec(self.x * k, self.y * k)
    __rmul__ = __mul__
    def __neg__(self): return self * -1
    def __invert__(self): return Vec(self.y, self.x)
    def __abs__(self): return abs(self.x) + abs(self.y)
    def __bool__(self): return self != Vec(0, 0)
    def __iter__(self): yield from (self.x, self.y)
    def __isub__(self, o):
        self.x -= o.x
        return self


u, v = Vec(1, 2), Vec(3, -4)
print(u + v, sum([u, v]), 2 * u, -v, ~v, abs(v), not Vec(0, 0), [*u], 2 in u, f"{u} {u!r:>12}", "%s" % u)
print(u < v, u <= v, u > v, u >= u, u != v, u == 1, 1 != u, sorted([v, u]), max(u, v), {u, v, Vec(1, 2)}, {u: 1}[Vec(1, 2)])
w = u
w -= v
w += v
print(u, w, fails(lambda: 1 + u), fails(lambda: setattr(u, "z", 1)), fails(lambda: f"{u:5}"), fails(lambda: u - v))
heap = [v, w, u]
heapq.heapify(heap)
print(heapq.heappop(heap), [u, v].index(Vec(3, -4)), (1, u) < (1, v))


class Grid:
    def __init__(self, cells): self.cells = list(cells)
    def __len__(self): return len(self.cells)
    def __getitem__(self, i): return self.cells[i]
    def __setitem__(self, i, v): self.cells[i] = v
    def __delitem__(self, i): del self.cells[i]
    def __call__(self, *a, **k): return a, k
    def __str__(self): return "".join(self)
    def __eq__(self, o): return isinstance(o, Grid) and self.cells == o.cells or None


g = Grid("abcd")
g[0] = "z"
g[1] += "!"
del g[2]
print(g, g[1:], list(reversed(g)), "d" in g, g(1, k=2), bool(Grid([])), g == 1, g != 1, fails(lambda: hash(g)))


class Down:
    def __init__(self, n): self.n = n
    def __iter__(self): return self
    def __next__(self):
        if not self.n:
            raise StopIteration
        self.n -= 1
        return self.n
    def __index__(self): return self.n
    def __float__(self): return 0.25
    def __round__(self, places=None): return places
    def __format__(self, spec): return spec * 2
    def __contains__(self, item): return item
    def __getattr__(self, name): return name.upper()


d = Down(4)
print(next(d), iter(d) is d, "abcd"[d], int(d), math.sqrt(d), [0] * d, list(zip(d, "xy")), next(d, None), next(d, "end"))
print(fails(lambda: next(d)), round(d, 2), f"{d:ab}", 5 in d, 0 in d, d.loud, d.n)


class GameError(Exception): pass
class Illegal(GameError, ValueError):
    def __init__(self, move):
        super().__init__(f"no {move}")
        self.move = move
class Loud(KeyError):
    def __str__(self): return "LOUD"


for raised in GameError, GameError(1, 2), Illegal(3), Loud("k"):
    try:
        raise raised
    except ValueError as e:
        print("value", e, e.args, e.move, repr(e))
    except (GameError, LookupError) as e:
        print("other", e, e.args, repr(e))

T = TypeVar("T")
class Game(ABC, Generic[T]):
    @abstractmethod
    def moves(self): ...
    @property
    @abstractmethod
    def name(self): ...
    def count(self): return len(self.moves())
class Half(Game[int]):
    def moves(self): return [1, 2]
class Whole(Half):
    name = "whole"
class Meta(metaclass=ABCMeta):
    @abstractmethod
    def f(self): pass
class Shape(Protocol):
    def area(self): return 0
class Square(Shape): pass
print(fails(Game), fails(Half), Whole().count(), fails(Meta), fails(Shape), Square().area(), isinstance(Whole(), Game))


class Solution:
    def stoneGame(self, piles: List[int]) -> bool:
        self.piles = piles
        return self.best(0, len(piles) - 1) > 0

    @lru_cache(None)
    def best(self, i, j):
        return 0 if i > j else max(self.piles[i] - self.best(i + 1, j), self.piles[j] - self.best(i, j - 1))

    @staticmethod
    @cache
    def fib(n): return n if n < 2 else Solution.fib(n - 1) + Solution.fib(n - 2)


print(Solution().stoneGame([5, 3, 4, 5]), Solution().stoneGame([1, 9, 1]), Solution().best.cache_info(), Solution.fib(50))


class Cell(NamedTuple):
    """A cell."""
    row: int
    column: int = 0
    ORIGIN = (0, 0)
    def right(self): return self._replace(column=self.column + 1)
    @property
    def total(self): return sum(self)
class Step(NamedTuple):
    x: int
    y: int
    def __add__(self, o): return Step(self.x + o[0], self.y + o[1])
    def __lt__(self, o): return self.y < o[1]
    def __str__(self): return "step"
class Span(namedtuple("Base", "low high")):
    __slots__ = ()
    def __new__(cls, a, b): return super().__new__(cls, min(a, b), high=max(a, b))
    def __eq__(self, o): return self.low == o[0]
    def __hash__(self): return self.low


p = Cell(1).right()
print(p, p.total, p == (1, 1), p + p, Cell._fields, Cell._field_defaults, Cell._make([4, 5]).right(), p._asdict(), p.ORIGIN)
print(hash(p) == hash((1, 1)), isinstance(p, tuple), fails(lambda: setattr(p, "row", 2)), p.index(1), p[:1], Cell.__doc__)
s = Step(1, 2)
s += (1, 1)
print(s, [s], (0,) + s, s * 2, sorted([Step(0, 5), s]), s > Step(9, 0), (0, 9) > s, {s: 1}[2, 3], fails(lambda: Cell()))
print(Span(5, 2), Span(2, 5) == (2, 9), Span(2, 5) != (2, 9), (2, 7) == Span(2, 5), {Span(1, 2), Span(1, 3)})


class Node:
    __match_args__ = ("label", "kids")
    def __init__(self, label, parent=None):
        self.label, self.parent, self.kids = label, parent, []
        if parent:
            parent.kids.append(self)
class Own:
    def __init__(self, items): self.items = items
    def __copy__(self): return "copied"
    def __deepcopy__(self, memo): return Own(deepcopy(self.items, memo))
    def __setattr__(self, name, v): super().__setattr__(name, [v])
    def __new__(cls, items): return object.__new__(cls) if items else None


root = Node("root")
leaf = Node("leaf", root)
twin, flat = deepcopy(leaf), copy(root)
print(twin.parent.kids[0] is twin, twin.parent is root, flat.kids is root.kids, leaf in deepcopy({leaf}), deepcopy(p))
print(copy(Own(1)), deepcopy(Own(1)).items, Own(0))
for subject in root, leaf, p, u, 3:
    match subject:
        case Node(label, [Node(label=kid)]): print("parent", label, kid)
        case Node(parent=Node("root")): print("child")
        case Cell(r, total=t): print("cell", r, t)
        case Vec(x=x, y=2): print("vec", x)
        case _: print("other")
