"""Quarry i has m[i] dumpers holding x[i], x[i] + 1, ... stones. Take any number of stones from one dumper."""
from grundy import Sum

def start(x: list[int], m: list[int]):
    assert len(x) == len(m) >= 1
    assert min(x) >= 1 and min(m) >= 1
    return Sum(*[p + j for p, q in zip(x, m) for j in range(q)])

def moves(h):
    return range(h)
