"""Erase numbers in turn until none is left. Bob, who is second, wins if the two players' sums are equal modulo m."""
from grundy import WIN, LOSS

def start(m, a: list[int]):
    assert m >= 2 and a and len(a) % 2 == 0
    assert all(0 <= x < m for x in a)
    return m, sorted(a), 0, 0

def result(m, a, mine, other):
    if not a:
        return LOSS if mine == other else WIN

def moves(m, a, mine, other):
    for i, x in enumerate(a):
        yield m, a[:i] + a[i + 1:], other, (mine + x) % m
