"""Pick a row, and replace one or more of its entries by smaller divisors of them."""
from itertools import product
from grundy import Grid

def start(g: Grid):
    assert all(x >= 2 for row in g for x in row)
    return g

def moves(g):
    for i, row in enumerate(g):
        for new in product(*[[d for d in range(1, x + 1) if x % d == 0] for x in row]):
            if new != row:
                yield g[:i] + (new,) + g[i + 1:]
