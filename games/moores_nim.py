"""Take any number of stones from each of up to k heaps. Whoever cannot move loses.

Position: the stones in each heap. --set k=3 changes how many heaps a move may touch.
Example: grundy solve moores-nim 3 4 5 6
"""
from itertools import product
from grundy import Heaps, Move, draws_board

k = 2

def start(*heaps):
    assert heaps, "there must be a heap"
    assert min(heaps) >= 0, "a heap cannot be negative"
    return heaps

def touched(heaps, after):
    return sum(new != heap for heap, new in zip(heaps, after))

def move(heaps, after):
    assert len(after) == len(heaps) and all(0 <= new <= heap for heap, new in zip(heaps, after)), "heaps can only shrink"
    assert 1 <= touched(heaps, after) <= k, f"take from 1 to {k} heaps"
    return Move(after, label="take " + ", ".join(f"{heaps[i] - new} from heap {i + 1}" for i, new in enumerate(after) if new != heaps[i]))

def moves(*heaps):
    for after in product(*[range(heap, -1, -1) for heap in heaps]):
        if 1 <= touched(heaps, after) <= k:
            yield move(heaps, after)

def show(*heaps):
    rows = [f"heap {i}: {'o' * heap if heap <= 60 else 'ooo...o'} ({heap})" for i, heap in enumerate(heaps[:20], 1)]
    return "\n".join(rows + ["..."] * (len(heaps) > 20))

@draws_board
def draw(*heaps):
    return Heaps(heaps, note=f"A move takes from up to {k} heaps.")
