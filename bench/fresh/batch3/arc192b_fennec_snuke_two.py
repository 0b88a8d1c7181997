"""Lower a positive element by 1 and mark its index. Whoever marks the last unmarked index wins."""
from grundy import LOSS

def start(*a):
    assert a and all(x >= 1 for x in a)
    return a, frozenset()

def result(a, marked):
    if len(marked) == len(a):
        return LOSS

def moves(a, marked):
    for i, x in enumerate(a):
        if x >= 1:
            yield a[:i] + (x - 1,) + a[i + 1:], marked | {i}
