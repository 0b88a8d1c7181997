"""Take any number of stones from one heap. Whoever cannot move loses.

Position: the stones in each heap.
Example: grundy solve nim 3 4 5
"""
from grundy import Heaps, Move, draws_board

def start(*heaps):
    assert heaps, "there must be a heap"
    assert min(heaps) >= 0, "a heap cannot be negative"
    return heaps

def move(heaps, take, i):
    assert 1 <= i <= len(heaps), f"the heaps are 1 to {len(heaps)}"
    assert 1 <= take <= heaps[i - 1], f"heap {i} has {heaps[i - 1]}, and a move takes at least 1"
    return Move(heaps[:i - 1] + (heaps[i - 1] - take,) + heaps[i:], label=f"take {take} from heap {i}")

def moves(*heaps):
    for i, heap in enumerate(heaps, 1):
        for take in range(1, heap + 1):
            yield move(heaps, take, i)

def show(*heaps):
    rows = [f"heap {i}: {'o' * heap if heap <= 60 else 'ooo...o'} ({heap})" for i, heap in enumerate(heaps[:20], 1)]
    return "\n".join(rows + ["..."] * (len(heaps) > 20))

@draws_board
def draw(*heaps):
    return Heaps(heaps)
