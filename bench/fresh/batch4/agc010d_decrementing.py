"""The numbers have gcd 1. Subtract 1 from a number that is at least 2, then divide all of them by their gcd."""
from math import gcd

def start(*a):
    assert all(x >= 1 for x in a) and gcd(*a) == 1
    return a

def moves(*a):
    for i in range(len(a)):
        if a[i] >= 2:
            b = list(a)
            b[i] -= 1
            g = gcd(*b)
            yield [x // g for x in b]
