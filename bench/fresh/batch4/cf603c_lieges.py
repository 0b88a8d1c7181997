"""Remove one cow from a pile, or replace a pile of 2x cows by k piles of x."""
from grundy import Sum

def start(k, a: list[int]):
    assert k >= 1 and all(x >= 1 for x in a)
    return Sum(*[(k, x) for x in a])

def moves(k, x):
    if x > 0:
        yield k, x - 1
        if x % 2 == 0:
            yield Sum(*[(k, x // 2)] * k)
