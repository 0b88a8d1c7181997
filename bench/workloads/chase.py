"""A cat and a mouse take turns to step on a square board. The cat wins by catching it. Play may go on for ever."""
from grundy import LOSS, WIN
size = 20

def start():
    return 0, 0, size - 1, size - 1, True

def result(x, y, u, v, cat):
    if x == u and y == v:
        return WIN if cat else LOSS

def moves(x, y, u, v, cat):
    for dx, dy in ((0, 1), (1, 0), (0, -1), (-1, 0), (1, 1)):
        if 0 <= x + dx < size and 0 <= y + dy < size:
            yield u, v, x + dx, y + dy, not cat
