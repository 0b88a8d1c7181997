"""Subtract from n a number from 1 to n: an even one for Mahmoud, who starts, and an odd one for Ehab."""
def start(n):
    assert n >= 1
    return n, 0

def moves(n, turn):
    for a in range(1, n + 1):
        if a % 2 == turn:
            yield n - a, 1 - turn
