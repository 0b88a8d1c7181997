from copy import deepcopy
from dataclasses import KW_ONLY, MISSING, FrozenInstanceError, InitVar, asdict, astuple, dataclass, field, fields
from dataclasses import is_dataclass, replace
from enum import Enum, Flag, IntEnum, StrEnum, auto, unique
from functools import cached_property
from typing import ClassVar


def fails(f):
    try:
        return f()
    except Exception as e:
        return type(e).__name__


@dataclass(frozen=True, order=True)
class Board:
    cells: tuple = (0, 0)
    turn: int = 1
    SIZE: ClassVar[int] = 2
    plain = "not a field"

    def __post_init__(self): object.__setattr__(self, "cells", tuple(sorted(self.cells)))
    def play(self, i): return replace(self, cells=self.cells + (i,), turn=3 - self.turn)
    @cached_property
    def total(self): return sum(self.cells)


b = Board([3, 1]).play(2)
print(b, Board(), b == Board((1, 2, 3), turn=2), b != b, b < Board(), b >= b, hash(b) == hash(((1, 2, 3), 2)), b.total)
print({Board((i,)) for i in range(9)}, b == ((1, 2, 3), 2), fails(lambda: b < 1), Board.turn, Board.__match_args__)
print(astuple(b), asdict(b), [(f.name, f.default) for f in fields(b)], is_dataclass(Board), is_dataclass(3))
print(fails(lambda: replace(b, size=1)), fails(lambda: Board(1, 2, 3)), fails(lambda: delattr(b, "turn")))
try:
    b.turn = 5
except FrozenInstanceError as e:
    print(e, isinstance(e, AttributeError))


@dataclass
class Player:
    name: str
    seed: InitVar[int] = 0
    hand: list = field(default_factory=list)
    score: int = field(default=0, compare=False, repr=False)
    level: int = field(init=False)
    _: KW_ONLY
    board: Board = Board()

    def __post_init__(self, seed): self.level = seed + 1
@dataclass
class Champion(Player):
    title: str = "none"
    score: int = 9


p, q = Player("a", 4), Champion("b", title="x", board=b)
p.hand.append(1)
p.score += 1
print(p, q, Player("a").hand, p == Player("a", 4, [1]), p == q, fails(lambda: hash(p)), fails(lambda: p < p))
print(asdict(q), astuple(p), deepcopy(p) == p, replace(p, seed=7), fails(lambda: replace(p, level=1)))
print(fields(p)[0].default is MISSING, fields(p)[1].default_factory, hasattr(Player, "hand"), Player.score)


@dataclass(slots=True, unsafe_hash=True)
class Point:
    x: int
    y: int = 0
@dataclass(eq=False, repr=False, kw_only=True)
class Tag:
    label: str
    def __repr__(self): return "tag"


print(Point(1), {Point(1): 2}[Point(1, 0)], fails(lambda: setattr(Point(1), "z", 0)), Tag(label="") == Tag(label=""))
def mutable_default():
    @dataclass
    class Bad: items: list = []
def bad_order():
    @dataclass
    class Bad:
        a: int = 1
        b: int
def thawed():
    @dataclass
    class Bad(Board): pass
def local():
    @dataclass
    class Near: a: int
    return Near(1)
print(fails(mutable_default), fails(bad_order), fails(thawed), fails(lambda: Tag("x")), local())
match b:
    case Board((first, *_), turn=2): print("matched", first)


@unique
class Colour(Enum):
    RED = auto()
    BLUE = auto()
    GREEN = BLUE + 5
    PINK = auto()

    @property
    def other(self): return Colour.BLUE if self is Colour.RED else self.RED
    def loud(self): return self.name + "!"
    @classmethod
    def first(cls): return next(iter(cls))


r = Colour.RED
print(r, [r], f"{r:>12}", r.value, r.other.other, r.loud(), Colour.first(), list(Colour), len(Colour), Colour, type(r))
print(Colour(7), Colour["PINK"], Colour(r), r in Colour, r == 1, r != r, {r: 1}[r], list(Colour.__members__), bool(r))
print(fails(lambda: Colour(3)), fails(lambda: Colour["X"]), fails(lambda: r < r), fails(lambda: r + 1), deepcopy(r) is r)
print(fails(lambda: setattr(Colour, "RED", 2)), fails(lambda: setattr(r, "value", 2)), [*reversed(Colour)][0], Colour.RED._name_)


class Way(Enum):
    UP = (-1, 0)
    DOWN = (1, 0)
    NORTH = (-1, 0)
    def __init__(self, dr, dc): self.dr = dr
    def __str__(self): return self.name.lower()
    @classmethod
    def _missing_(cls, value): return cls.DOWN if value == "down" else None
class Side(IntEnum):
    NONE = 0
    X = 1
    O = -1
class Mark(StrEnum):
    CROSS = auto()
    DOT = "."
class Old(str, Enum):
    A = "a"


print(Way.NORTH, list(Way), Way((1, 0)).dr, Way("down"), fails(lambda: Way(0)), f"{Way.UP}", fails(lambda: unique(Way)))
x = Side.X
print(x, [x], f"{x:03}", x + 1, 2 * x, -x, Side(-x), x == 1, 1.0 == x, x > Side.O, bool(Side.NONE), "ab"[x], {1: 2}[x], int(x))
print(isinstance(x, int), sum(Side), sorted(Side), x in range(3), list(range(x, 3)), abs(Side.O), "%d" % x, x.bit_length())
print([0] * x, 7 // x, divmod(7, x), x & 3, 1 << x, float(x), max(Side), (1, 2)[x:], x in (0, 1), Side(True), hash(x))
m = Mark.CROSS
print(m, [m], m == "cross", m + "!", m.upper(), len(m), m[0], "os" in m, m in "crossed", "".join(Mark), Mark("."), f"{m:>6}")
print(Old.A, f"{Old.A}", Old.A == "a", {"a": 1}[Old.A], "a.b".split(Mark.DOT), "a.b".replace(Mark.DOT, m), list(m), m * 2)


class Can(Flag):
    READ = auto()
    WRITE = auto()
    BOTH = READ | WRITE
    RUN = auto()


print(Can.READ | Can.WRITE, [Can.READ | Can.RUN, Can(0)], Can(0), ~Can.READ, Can.READ in Can.BOTH, list(Can), [*Can(6)])
print(bool(Can.READ & Can.RUN), len(Can.BOTH), Can(5) is Can.RUN ^ Can.READ, Can(5).name, Can, fails(lambda: Can.READ | 1))
Suit = Enum("Suit", "CLUBS, HEARTS")
print(list(Suit), list(IntEnum("Rank", ["LOW", "HIGH"], start=5)), list(Enum("Pair", {"A": "x"})))
match Suit(2):
    case Suit.CLUBS: print("clubs")
    case Suit.HEARTS: print("hearts")
