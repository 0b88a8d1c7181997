"""A piece is at (row, col) of an h by w board. In step i the first player may move it by s[i], and then the second by t[i].
The first player wins if it falls off."""
from grundy import WIN, LOSS
STEP = {'L': (0, -1), 'R': (0, 1), 'U': (-1, 0), 'D': (1, 0)}

def start(h: int, w: int, row: int, col: int, s: str, t: str):
    assert 1 <= row <= h and 1 <= col <= w and len(s) == len(t) and set(s + t) <= set('LRUD')
    return h, w, row, col, ''.join(x + y for x, y in zip(s, t))

def result(h, w, row, col, todo):
    if not (1 <= row <= h and 1 <= col <= w):
        return WIN if len(todo) % 2 == 0 else LOSS

def moves(h, w, row, col, todo):
    if todo:
        dr, dc = STEP[todo[0]]
        yield h, w, row, col, todo[1:]
        yield h, w, row + dr, col + dc, todo[1:]
