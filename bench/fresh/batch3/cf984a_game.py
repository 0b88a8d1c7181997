"""Erase numbers in turn until one is left. The first player wants it small, the second large."""
scoring = True

def start(*a):
    assert len(a) >= 1
    return a, 0

def result(a, turn):
    if len(a) == 1:
        return a[0] if turn else -a[0]

def moves(a, turn):
    for i in range(len(a)):
        yield a[:i] + a[i + 1:], 1 - turn
