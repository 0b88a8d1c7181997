
from collections import namedtuple
from copy import copy, deepcopy
from dataclasses import astuple, dataclass, field, fields, replace
from enum import Enum, IntEnum, StrEnum
from functools import cached_property
from typing import NamedTuple

class Point(NamedTuple):
    x: int
    y: int = 7

    def __add__(self, other):
        return Point(self.x + other.x, self.y + other.y)

    @property
    def norm(self):
        return abs(self.x) + abs(self.y)

Pair = namedtuple("Pair", "number text")
ORIGIN = Point(0, 1)
CORNERS = {Point(x, y) for x in (4, 0, 2) for y in (3, 1)}

@dataclass(frozen=True, order=True)
class Cell:
    row: int
    mark: int = 0
    LIMIT = 9

    def shifted(self, by):
        return replace(self, row=self.row + by)

    @classmethod
    def parse(cls, text):
        return cls(len(text), cls.LIMIT)

    @staticmethod
    def twice(n):
        return 2 * n

    @cached_property
    def square(self):
        return self.row * self.row

CELLS = {Cell(n) for n in (5, 3, 1, 8, 0, -2)}

@dataclass(frozen=True)
class Sorted:
    items: tuple
    size: int = field(init=False)

    def __post_init__(self):
        object.__setattr__(self, "items", tuple(sorted(self.items)))
        object.__setattr__(self, "size", len(self.items))

    def __len__(self):
        return self.size

    def __iter__(self):
        return iter(self.items)

    def __getitem__(self, i):
        return self.items[i]

class Side(Enum):
    LEFT = 1
    RIGHT = 2

    def other(self):
        return Side.RIGHT if self is Side.LEFT else Side.LEFT

SIGNS = {Side.RIGHT: -1, Side.LEFT: 1}

class Step(Enum):
    UP = (-1, 0)
    DOWN = (1, 0)
    ACROSS = (0, 1)

    def __init__(self, dr, dc):
        self.dr = dr

class Level(IntEnum):
    LOW = 0
    MIDDLE = 1
    HIGH = 2

class Mark(StrEnum):
    X = "a"
    O = "b"

class Config:
    def __init__(self):
        self.width = 4
        self.steps = [1, 3]

    def fits(self, n):
        return 0 <= n < self.width

CONFIG = Config()

class Shape:
    sides = 0

    def __init__(self, side):
        self.side = side

    def area(self):
        return 0

    def describe(self):
        return self.sides, self.area()

    @cached_property
    def corners(self):
        self.sides += 1
        return self.sides

class Square(Shape):
    sides = 4

    def area(self):
        return self.side**2

class Cube(Square):
    def __init__(self, side):
        super().__init__(side + 1)

    def area(self):
        return 6 * super().area()

SHAPES = [Shape(1), Square(2), Cube(3)]

class Vector:
    __slots__ = ("x", "y")

    def __init__(self, x, y):
        self.x, self.y = x, y

    def __add__(self, other):
        return Vector(self.x + other.x, self.y + other.y)

    def __rmul__(self, k):
        return Vector(k * self.x, k * self.y)

    def __neg__(self):
        return -1 * self

    def __str__(self):
        return f"<{self.x}>"

    def __abs__(self):
        return abs(self.x) + abs(self.y)

    def __eq__(self, other):
        if not isinstance(other, Vector):
            return NotImplemented
        return (self.x, self.y) == (other.x, other.y)

    def __lt__(self, other):
        return self.x < other.x

class UnionFind:
    def __init__(self, size):
        self.parent = list(range(size))
        self.count = size

    def find(self, x):
        if self.parent[x] != x:
            self.parent[x] = self.find(self.parent[x])
        return self.parent[x]

    def union(self, x, y):
        x, y = self.find(x), self.find(y)
        if x != y:
            self.parent[x] = y
            self.count -= 1

@dataclass
class Board:
    cells: list
    turn: int = 1
    history: list = field(default_factory=list)
    points = 0

    def copy(self):
        return Board(self.cells[:], self.turn, list(self.history))

    def play(self, i):
        self.cells[i] = self.turn
        self.turn = 3 - self.turn
        self.history.append(i)

    def __getitem__(self, i):
        return self.cells[i]

    def __setitem__(self, i, mark):
        self.cells[i] = mark

    @property
    def score(self):
        return self.points

    @score.setter
    def score(self, points):
        self.points = 10 * points

class Node:
    def __init__(self, item, rest):
        self.item = item
        self.rest = rest
