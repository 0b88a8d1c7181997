"""Vertex i of a tree holds a[i] stones, and a piece is on v. Remove a stone from under the piece, and move it to a neighbour."""
from grundy import Tree

def start(edges: Tree, a: list[int], v: int):
    assert edges and len(a) == len(edges) + 1 and 1 <= v <= len(a)
    return edges, a, v

def moves(edges, a, v):
    if a[v - 1] > 0:
        b = a[:v - 1] + (a[v - 1] - 1,) + a[v:]
        for x, y in edges:
            if v in (x, y):
                yield edges, b, x + y - v
