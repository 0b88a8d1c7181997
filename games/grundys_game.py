"""Split a heap into two of different sizes. Whoever cannot move loses.

Position: the stones in each heap.
Example: grundy solve grundys-game 13
"""
from grundy import Heaps, Move, Sum, draws_board

def start(*heaps):
    assert heaps, "there must be a heap"
    assert min(heaps) >= 0, "a heap cannot be negative"
    return Sum(*heaps)

def move(n, part):
    assert 0 < part < n and 2 * part != n, "the two heaps must have stones, and differ"
    return Move(Sum(part, n - part), label=f"split off {part}")

def moves(n):
    for part in range(1, (n + 1) // 2):
        yield move(n, part)

def show(n):
    return f"{'o' * n if n <= 60 else 'ooo...o'} ({n})"

@draws_board
def draw(n):
    return Heaps(n)
