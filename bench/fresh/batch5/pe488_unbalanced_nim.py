"""Nim with three heaps, but no two heaps may ever have the same size."""
def start(a, b, c):
    assert min(a, b, c) >= 0 and len({a, b, c}) == 3
    return a, b, c

def moves(a, b, c):
    for x in range(a):
        if x not in (b, c):
            yield x, b, c
    for x in range(b):
        if x not in (a, c):
            yield a, x, c
    for x in range(c):
        if x not in (a, b):
            yield a, b, x
