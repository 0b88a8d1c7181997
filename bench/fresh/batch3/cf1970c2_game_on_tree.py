"""A stone starts on vertex u of a tree. Move it to a neighbour where it has not been."""
from grundy import Tree

def start(edges: Tree, u: int):
    assert 1 <= u <= len(edges) + 1
    return edges, u, frozenset([u])

def moves(edges, u, seen):
    for a, b in edges:
        if a == u and b not in seen:
            yield edges, b, seen | {b}
        if b == u and a not in seen:
            yield edges, a, seen | {a}
