"""Take a number from the array and xor it into your score. The higher score at the end wins."""
from grundy import WIN, LOSS, DRAW

def start(*a):
    return sorted(a), 0, 0

def result(a, mine, other):
    if not a:
        return WIN if mine > other else LOSS if mine < other else DRAW

def moves(a, mine, other):
    for i, x in enumerate(a):
        yield a[:i] + a[i + 1:], other, mine ^ x
