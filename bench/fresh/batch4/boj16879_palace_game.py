"""Move one piece any distance left or down, or one step diagonally towards (0, 0). Pieces may share a cell."""
from grundy import Sum

def start(pieces: list[tuple[int, int]]):
    return Sum(*pieces)

def moves(x, y):
    for i in range(x):
        yield i, y
    for j in range(y):
        yield x, j
    if x and y:
        yield x - 1, y - 1
