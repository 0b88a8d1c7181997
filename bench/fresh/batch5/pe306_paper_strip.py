"""Paint two neighbouring white squares of a strip of n black."""
from grundy import Sum

def start(n):
    assert n >= 1
    return n

def moves(n):
    for i in range(n - 1):
        yield Sum(i, n - 2 - i)
