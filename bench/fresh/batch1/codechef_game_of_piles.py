"""Take one stone from a pile. Whoever first empties a pile wins."""
from grundy import LOSS

def start(*a):
    assert all(x >= 1 for x in a)
    return a

def result(*a):
    if 0 in a:
        return LOSS

def moves(*a):
    for i in range(len(a)):
        yield a[:i] + (a[i] - 1,) + a[i + 1:]
