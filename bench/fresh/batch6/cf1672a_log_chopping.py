"""Chop one log into two of positive whole length."""
from grundy import Sum

def start(*a):
    assert all(x >= 1 for x in a)
    return Sum(*a)

def moves(x):
    for y in range(1, x):
        yield Sum(y, x - y)
