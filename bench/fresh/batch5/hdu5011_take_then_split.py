"""Take at least one bead from a pile. Then you may split what is left of it in two."""
from grundy import Sum

def start(*a):
    assert all(x >= 1 for x in a)
    return Sum(*a)

def moves(x):
    for left in range(x):
        yield left
        for y in range(1, left // 2 + 1):
            yield Sum(y, left - y)
