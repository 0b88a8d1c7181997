"""Burn cities in turn until k are left. Stannis, who starts, wins if their total population is odd."""
from grundy import WIN, LOSS

def start(k, a: list[int]):
    assert 1 <= k <= len(a)
    return k, sorted(a), 0

def result(k, a, turn):
    if len(a) == k:
        return WIN if (sum(a) % 2 == 1) == (turn == 0) else LOSS

def moves(k, a, turn):
    for i in range(len(a)):
        yield k, a[:i] + a[i + 1:], 1 - turn
