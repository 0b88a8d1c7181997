"""Nim, but Hakase moves twice on each turn and Nano once. Hakase starts if d is 1, Nano if d is 2. The last pebble wins."""
from grundy import Move

def start(d, a: list[int]):
    assert d in (1, 2)
    assert len(a) >= 2 and all(x >= 1 for x in a)
    return sorted(a), 0 if d == 1 else 2

def moves(a, step):
    for i, x in enumerate(a):
        for left in range(x):
            b = sorted(a[:i] + (left,) + a[i + 1:])
            yield Move((b, (step + 1) % 3), again=step == 0 and any(b))
