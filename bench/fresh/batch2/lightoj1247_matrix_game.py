"""Pick a row and take any stones from any of its cells, at least one in all."""
from itertools import product
from grundy import Grid

def moves(g: Grid):
    for i, row in enumerate(g):
        for new in product(*[range(x + 1) for x in row]):
            if new != row:
                yield g[:i] + (new,) + g[i + 1:]
