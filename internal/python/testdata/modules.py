# The parts of the library that are written in Python.
import copy
import os
import queue
import statistics
import string
import typing
from array import array
from collections import *
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, MutableMapping, Sequence, Sized
from functools import singledispatch
from graphlib import CycleError, TopologicalSorter
from random import Random
from types import SimpleNamespace

any = max = None  # the libraries keep their own builtins


def show(*functions):
    for function in functions:
        try:
            print(function())
        except Exception as e:
            print(type(e).__name__)


print(os.environ.get("NO_SUCH_NAME"), os.getenv("NO_SUCH_NAME", 3), "NO_SUCH_NAME" in os.environ)
os.environ["NO_SUCH_NAME"] = "1"
print(os.getenv("NO_SUCH_NAME"))

random = Random(1)
for _ in range(40):
    graph = {random.randrange(9): random.sample(range(9), random.randrange(3)) for _ in range(5)}
    try:
        print(*TopologicalSorter(graph).static_order())
    except CycleError as e:
        print(e.args)
sorter = TopologicalSorter[str]({"b": "a", "c": "ab"})
show(sorter.get_ready, sorter.prepare, lambda: sorter.done("a"), sorter.get_ready, lambda: sorter.done("a"),
     lambda: sorter.done("a"), sorter.get_ready, sorter.is_active, lambda: sorter.add("d"))

space = SimpleNamespace(b=1, a=[2])
space.b += 1
print(space, space == SimpleNamespace(a=[2], b=2), space != SimpleNamespace(), copy.deepcopy(space), type(space))
show(lambda: space.c, lambda: hash(space), lambda: SimpleNamespace(1))

for q in queue.Queue(3), queue.LifoQueue(3), queue.PriorityQueue(3), queue.SimpleQueue():
    show(*[lambda n=n: q.put_nowait(n) for n in (2, 3, 1, 0)], q.qsize, q.get, q.empty, *[q.get_nowait] * 4, q.empty)

row = array("b", [0] * 3)
row[1] = -128
row.extend(range(2))
row += row[:1] * 2
print(row, row.tolist(), len(row), sum(row), row[::-1], array("d", [1]), array("Q"), row > row[:2], *reversed(row))
show(lambda: row.append(128), lambda: row.append(1.0), lambda: array("B", [-1]), lambda: row + [1], row.pop,
     lambda: row == list(row), lambda: row[9], lambda: hash(row), lambda: copy.copy(row) == copy.deepcopy(row))

chain = ChainMap({"a": 1}, {"b": 2, "a": 3})
child = chain.new_child(c=4)
child["b"] = 5
print(child, dict(child), {**chain}, dict(**chain), list(child.items()), child.parents == chain, len(child), child.keys())
show(lambda: chain["z"], lambda: chain.pop("b"), lambda: chain.get("z", 0), lambda: chain.setdefault("z", 9), chain.copy)


class Doubling(UserDict):
    def __setitem__(self, key, item):
        super().__setitem__(key, 2 * item)

    def __missing__(self, key):
        return -1


table = Doubling({1: 2}, x=3)
print(table, table[7], table.get(7), 7 in table, table.copy(), copy.copy(table), table == {1: 4, "x": 6})
print(table.pop(1), sorted(table.values()), table.popitem(), bool(table), UserDict.fromkeys("ab"))


class Squares(Sequence[int]):
    def __len__(self):
        return 4

    def __getitem__(self, index):
        return [0, 1, 4, 9][index]


class Unfinished(Mapping):
    pass


print(list(Squares()), 4 in Squares(), Squares().index(9), Squares().count(1), list(reversed(Squares())))
show(Unfinished, lambda: Squares().index(5))
for value in (1, None, "a", (), [], {}, set(), frozenset(), range(1), Counter(), len, show, (x for x in ""), Squares(),
              chain, space, namedtuple("P", "x")(1)):
    kinds = Callable, Hashable, Iterable, Iterator, Mapping, MutableMapping, Sequence, Sized, Sized | None
    print(*[int(isinstance(value, kind)) for kind in kinds])


@singledispatch
def describe(value, suffix=""):
    return "other" + suffix


@describe.register
def _(value: int | None, suffix=""):
    return "number" + suffix


@describe.register(str)
@describe.register(tuple)
def _(value, suffix=""):
    return "row" + suffix


print(*[describe(value, suffix="!") for value in (1, True, None, "a", (), [], space)], describe.__name__)

board = bytearray(b"x.\x01\xff\n" * 2)
board[1] = b"o"[0]
print(list(board), list(rb"\n"), board[:2].decode(), "x.".encode() == b"x.", b"a" < b"b", {b"a": 1}[b"a"], len(b""))
print(list((258).to_bytes(3, "little")), int.from_bytes(board, "big"), int.from_bytes([1, 2], byteorder="little"))
show(lambda: (256).to_bytes(), lambda: (-1).to_bytes(2, "big"), lambda: (1).to_bytes(1, "middle"))
print(statistics.multimode("abbcc"), statistics.multimode([]), statistics.fmean(range(4)), string.capwords(" aB  c"))
show(lambda: typing.assert_never(1), lambda: string.capwords("a-bC", "-"))
