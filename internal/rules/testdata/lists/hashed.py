# gets tuples: win over 23 positions
from functools import cache

def start():
    return [2, 3, 1]

@cache
def total(heaps):
    return sum(heaps)

def moves(heaps):
    for i in range(3):
        if heaps[i] and total(heaps) > 1:
            new = list(heaps)
            new[i] -= 1
            yield new
