"""A tree has the root 1. Remove one or more of its leaves. Whoever removes the root wins."""
from itertools import combinations
from grundy import Tree

def start(edges: Tree):
    parent = {1: 0}
    for _ in edges:
        for a, b in edges:
            if a in parent and b not in parent:
                parent[b] = a
            elif b in parent and a not in parent:
                parent[a] = b
    return tuple(sorted(parent.items()))

def moves(t):
    leaves = [v for v, _ in t if all(p != v for _, p in t)]
    for count in range(1, len(leaves) + 1):
        for gone in combinations(leaves, count):
            yield tuple(e for e in t if e[0] not in gone)
