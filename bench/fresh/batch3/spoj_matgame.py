"""Pick a row and lower its leftmost nonzero entry."""
from grundy import Grid

def moves(g: Grid):
    for i, row in enumerate(g):
        for j, x in enumerate(row):
            if x:
                for y in range(x):
                    yield g[:i] + (row[:j] + (y,) + row[j + 1:],) + g[i + 1:]
                break
