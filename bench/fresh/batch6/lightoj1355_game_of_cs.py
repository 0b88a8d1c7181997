"""Edge i of a tree with the root 1 has length w[i]. Colour one unit of an edge. Every edge on the way from the root to it,
and the edge itself, must still have an uncoloured unit."""
from grundy import Tree

def start(edges: Tree, w: list[int]):
    assert len(w) == len(edges) and all(x >= 1 for x in w)
    return edges, w

def moves(edges, w):
    reached = [1]
    for v in reached:
        for i, (a, b) in enumerate(edges):
            if w[i] and v in (a, b) and a + b - v not in reached:
                reached.append(a + b - v)
                yield edges, w[:i] + (w[i] - 1,) + w[i + 1:]
