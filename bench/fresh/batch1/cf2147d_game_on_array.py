"""Pick a positive value of the array, score a point for each copy of it, and lower all the copies by 1."""
from grundy import Move
scoring = True

def start(*a):
    assert all(x >= 1 for x in a)
    return sorted(a)

def moves(*a):
    for x in sorted(set(a)):
        if x > 0:
            yield Move([v - 1 if v == x else v for v in a], points=a.count(x))
