"""Take a square number of stones from a heap: 1, 4, 9 and so on. Whoever cannot move loses.

Position: the stones in the heap.
Example: grundy solve subtract-a-square 29
"""
from math import isqrt
from grundy import Heaps, Move, draws_board

def start(n):
    assert n >= 0, "a heap cannot be negative"
    return n

def moves(n):
    for root in range(1, isqrt(n) + 1):
        yield Move(n - root * root, label=f"take {root * root}")

def show(n):
    return f"{'o' * n if n <= 60 else 'ooo...o'} ({n})"

@draws_board
def draw(n):
    return Heaps(n)
