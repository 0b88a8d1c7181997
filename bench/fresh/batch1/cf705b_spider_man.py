"""Replace a cycle of at least 2 vertices by two cycles with as many vertices in all."""
from grundy import Sum

def start(*a):
    assert all(x >= 1 for x in a)
    return Sum(*a)

def moves(x):
    for p in range(1, x):
        yield Sum(p, x - p)
