"""Lower a nonzero cell. Then walk right and down from it as far as you like, and set each cell on the way to any value.
(Here new values stay below the next power of two, to keep it finite.)"""
from grundy import Grid

def start(g: Grid):
    return g, 1 << max(map(max, g)).bit_length()

def put(g, i, j, x):
    return g[:i] + (g[i][:j] + (x,) + g[i][j + 1:],) + g[i + 1:]

def walk(g, i, j, limit):
    yield g, limit
    for y, x in ((i + 1, j), (i, j + 1)):
        if y < len(g) and x < len(g[0]):
            for v in range(limit):
                yield from walk(put(g, y, x, v), y, x, limit)

def moves(g, limit):
    for i, row in enumerate(g):
        for j, x in enumerate(row):
            for v in range(x):
                yield from walk(put(g, i, j, v), i, j, limit)
