"""Blocks are numbered 1 to n. Replace two blocks A and B by A - B. If the last block is 1 modulo 3 Kitty, who starts, wins;
if 2, Katty; if 0, whoever moved last."""
from grundy import WIN, LOSS

def start(n):
    assert n >= 1
    return sorted(x % 3 for x in range(1, n + 1)), 1

def result(a, who):
    if len(a) == 1:
        return WIN if a[0] == who else LOSS

def moves(a, who):
    for i in range(len(a)):
        for j in range(len(a)):
            if i != j:
                rest = [x for k, x in enumerate(a) if k not in (i, j)]
                yield sorted(rest + [(a[i] - a[j]) % 3]), 3 - who
