"""Take any number from the array and score it. The second player takes two on his first turn."""
from grundy import Move
scoring = True

def start(*a):
    return sorted(a), 0

def moves(a, taken):
    for i in range(len(a)):
        yield Move((a[:i] + a[i + 1:], taken + 1), points=a[i], again=taken == 1)
