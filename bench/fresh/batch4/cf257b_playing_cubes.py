"""Add one of n red and m blue cubes to the end of a line. Petya, who starts, scores the neighbours of one colour,
and Vasya the neighbours that differ."""
from grundy import Move
scoring = True

def start(n, m):
    assert n >= 1 and m >= 1
    return n, m, None, 1

def moves(n, m, last, sign):
    for colour, left in (('R', (n - 1, m)), ('B', (n, m - 1))):
        if min(left) >= 0:
            petya = 0 if last is None else 1 if last == colour else -1
            yield Move((*left, colour, -sign), points=sign * petya)
