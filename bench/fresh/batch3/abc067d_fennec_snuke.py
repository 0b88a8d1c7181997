"""Fennec owns vertex 1 of a tree and Snuke vertex n. Paint a blank vertex next to one of your own."""
from grundy import Tree

def start(edges: Tree):
    assert len(edges) >= 1
    return edges, frozenset([1]), frozenset([len(edges) + 1])

def moves(edges, mine, other):
    for a, b in edges:
        for u, v in ((a, b), (b, a)):
            if u in mine and v not in mine and v not in other:
                yield edges, other, mine | {v}
