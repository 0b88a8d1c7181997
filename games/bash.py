"""Take between 1 and m stones from a heap. Whoever cannot move loses.

Position: the stones in the heap, and the most that a move may take.
Example: grundy solve bash 21 3
"""
from grundy import Heaps, Move, draws_board

def start(n, m):
    assert n >= 0, "a heap cannot be negative"
    assert m >= 1, "a move must be able to take a stone"
    return n, m

def move(n, m, take):
    assert 1 <= take <= min(n, m), f"take between 1 and {min(n, m)}"
    return Move((n - take, m), label=f"take {take}")

def moves(n, m):
    for take in range(1, min(n, m) + 1):
        yield move(n, m, take)

def show(n, m):
    return f"{'o' * n if n <= 60 else 'ooo...o'} ({n}; take up to {m})"

@draws_board
def draw(n, m):
    return Heaps(n, note=f"A move takes up to {m}.")
