"""Take any number of stones from one heap, or split a heap in two. Whoever cannot move loses.

Position: the stones in each heap.
Example: grundy solve laskers-nim 2 5 7
"""
from grundy import Heaps, Move, Sum, draws_board

def start(*heaps):
    assert heaps, "there must be a heap"
    assert min(heaps) >= 0, "a heap cannot be negative"
    return Sum(*heaps)

def move(n, take, part):
    assert min(take, part) == 0 and (0 < take <= n or 0 < part < n), "either take stones, or split the heap in two"
    if take:
        return Move(n - take, label=f"take {take}")
    return Move(Sum(part, n - part), label=f"split off {part}")

def moves(n):
    for take in range(1, n + 1):
        yield move(n, take, 0)
    for part in range(1, n // 2 + 1):
        yield move(n, 0, part)

def show(n):
    return f"{'o' * n if n <= 60 else 'ooo...o'} ({n})"

@draws_board
def draw(n):
    return Heaps(n, asks="Click a stone, to take or to split off it and all after it.")
