"""Wythoff's game, whose two heaps may be swapped."""

def canonical(x, y):
    return min(x, y), max(x, y)

def moves(x, y):
    for k in range(1, x + 1):
        yield x - k, y
    for k in range(1, y + 1):
        yield x, y - k
    for k in range(1, min(x, y) + 1):
        yield x - k, y - k
