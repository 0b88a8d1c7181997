"""Take one or two marbles. If Alice starts (alice = 1), taking the last one loses. If Bob starts, it wins."""
from grundy import WIN, LOSS

def start(n, alice):
    assert n >= 1 and alice in (0, 1)
    return n, alice

def result(n, alice):
    if n == 0:
        return WIN if alice else LOSS

def moves(n, alice):
    for k in (1, 2):
        if k <= n:
            yield n - k, alice
