"""Poby halves an element that is at least 2, rounding down. Rekkles adds 1 to such an element. It ends when all are 1.
Each of Poby's moves costs him a point. (Play is cut off after more moves than he can need.)"""
from grundy import Move
scoring = True

def start(*a):
    assert all(x >= 2 for x in a)
    return sorted(a), 2 * sum(x.bit_length() for x in a) + 2

def moves(a, left):
    for i, x in enumerate(a):
        if x >= 2 and left > 0:
            if left % 2 == 0:
                yield Move((sorted(a[:i] + (x // 2,) + a[i + 1:]), left - 1), points=-1)
            else:
                yield sorted(a[:i] + (x + 1,) + a[i + 1:]), left - 1
