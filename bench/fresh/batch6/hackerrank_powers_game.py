"""Put + or - before one of 2, 4, ..., 2 ** n that has no sign yet. The second player wins if 17 divides the total."""
from grundy import WIN, LOSS

def start(n):
    assert n >= 1
    return tuple(sorted(2 ** i % 17 for i in range(1, n + 1))), 0, 0

def result(a, total, turn):
    if not a:
        return WIN if (total == 0) == (turn == 1) else LOSS

def moves(a, total, turn):
    for i, x in enumerate(a):
        for sign in (1, -1):
            yield a[:i] + a[i + 1:], (total + sign * x) % 17, 1 - turn
