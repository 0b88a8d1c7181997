"""The first move takes any stones of a heap, but not all. Each later one takes at most twice as many as the one before.
Whoever cannot move loses.

Position: the stones in the heap.
Example: grundy solve fibonacci-nim 20
"""
from grundy import Heaps, Move, draws_board

def start(n):
    assert n >= 1, "the heap must have a stone"
    return n, n - 1

def move(n, limit, take):
    assert 1 <= take <= min(n, limit), f"take between 1 and {min(n, limit)}"
    return Move((n - take, 2 * take), label=f"take {take}")

def moves(n, limit):
    for take in range(1, min(n, limit) + 1):
        yield move(n, limit, take)

def show(n, limit):
    return f"{'o' * n if n <= 60 else 'ooo...o'} ({n}; take up to {min(n, limit)})"

@draws_board
def draw(n, limit):
    return Heaps(n, note=f"This move may take up to {min(n, limit)}." if n else "")
