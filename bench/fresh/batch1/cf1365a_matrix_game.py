"""Claim a cell whose row and column hold no claimed cell (1 is claimed)."""
from grundy import Grid

def start(g: Grid):
    assert all(x in (0, 1) for row in g for x in row)
    return g

def moves(g):
    for i in range(len(g)):
        for j in range(len(g[0])):
            if 1 not in g[i] and all(row[j] == 0 for row in g):
                h = [list(row) for row in g]
                h[i][j] = 1
                yield h
