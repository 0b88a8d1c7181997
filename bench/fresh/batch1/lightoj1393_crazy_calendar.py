"""Move one or more stones of a cell to the cell on its right or the cell below it."""
from grundy import Grid

def moves(g: Grid):
    R, C = len(g), len(g[0])
    for i in range(R):
        for j in range(C):
            for y, x in ((i + 1, j), (i, j + 1)):
                if y < R and x < C:
                    for k in range(1, g[i][j] + 1):
                        h = [list(row) for row in g]
                        h[i][j] -= k
                        h[y][x] += k
                        yield h
