"""Remove a leaf of the tree. Whoever removes vertex x wins."""
from grundy import Tree, LOSS

def start(edges: Tree, x: int):
    n = len(edges) + 1
    assert 1 <= x <= n
    return edges, frozenset(range(1, n + 1)), x

def result(edges, alive, x):
    if x not in alive:
        return LOSS

def moves(edges, alive, x):
    for v in sorted(alive):
        if sum(v in e for e in edges) <= 1:
            yield [e for e in edges if v not in e], alive - {v}, x
