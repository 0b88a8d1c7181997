"""A pasted script: take a square, or the largest of the most common digits."""
from __future__ import annotations

import sys
from bisect import bisect_right
from collections import Counter, namedtuple
from functools import cache, reduce
from itertools import count, takewhile
from math import isqrt
from operator import or_
from typing import Iterator

sys.setrecursionlimit(10_000)
Digit = namedtuple("Digit", "times value")
SQUARES = list(takewhile(lambda s: s < 1000, (k * k for k in count(1))))

@cache
def commonest(n: int) -> int:
    return max(Digit(times, int(d)) for d, times in Counter(f"{n}").items()).value

def moves(n: int) -> Iterator[int]:
    squares = SQUARES[:bisect_right(SQUARES, n)]
    assert len(squares) == isqrt(n)
    takes = reduce(or_, ({s} for s in squares), set())
    match commonest(n):
        case 0:
            pass
        case digit if (left := n - digit) >= 0:
            takes.add(n - left)
    try:
        takes.remove(16)
    except KeyError:
        pass
    yield from (n - k for k in sorted(takes))

if __name__ == "__main__":
    print(list(moves(int(input()))))
