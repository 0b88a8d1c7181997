"""Break a tower into two or more towers of equal height."""
from grundy import Sum

def start(*h):
    assert all(x >= 1 for x in h)
    return Sum(*h)

def moves(x):
    for y in range(2, x + 1):
        if x % y == 0:
            yield Sum(*[x // y] * y)
