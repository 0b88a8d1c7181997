"""Two robots in turn cross a grid of two rows, going right and down. The first clears its path, to keep the second's haul small."""
from grundy import Move
scoring = True

def start(top: list[int], bottom: list[int]):
    assert len(top) == len(bottom) >= 1
    return top, bottom, 0

def moves(top, bottom, step):
    n = len(top)
    for i in range(n):
        if step == 0:
            yield (0,) * (i + 1) + top[i + 1:], bottom[:i] + (0,) * (n - i), 1
        elif step == 1:
            yield Move(((), (), 2), points=sum(top[:i + 1]) + sum(bottom[i:]))
