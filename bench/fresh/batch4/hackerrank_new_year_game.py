"""Take numbers in turn until none is left. The second player wins if the two sums differ by a multiple of 3."""
from grundy import WIN, LOSS

def start(*a):
    return sorted(a), 0, 0, 0

def result(a, mine, other, turn):
    if not a:
        return WIN if (abs(mine - other) % 3 == 0) == (turn == 1) else LOSS

def moves(a, mine, other, turn):
    for i, x in enumerate(a):
        yield a[:i] + a[i + 1:], other, mine + x, 1 - turn
