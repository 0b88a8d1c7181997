"""Every pile has an odd number of nuts. Split one into three odd piles."""
from grundy import Sum

def start(*a):
    assert all(x % 2 == 1 for x in a)
    return Sum(*a)

def moves(n):
    for x in range(1, n, 2):
        for y in range(1, n - x, 2):
            yield Sum(x, y, n - x - y)
