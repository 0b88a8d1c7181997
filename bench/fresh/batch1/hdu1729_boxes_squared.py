"""A box (s, c) has room for s stones and holds c. Add 1 to c * c stones to a box, within its room."""
from grundy import Sum

def start(boxes: list[tuple[int, int]]):
    assert all(0 <= c <= s for s, c in boxes)
    return Sum(*boxes)

def moves(s, c):
    for k in range(1, min(c * c, s - c) + 1):
        yield s, c + k
