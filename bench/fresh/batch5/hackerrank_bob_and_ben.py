"""A tree (m, k) has nodes 1 to m, with node i joined to max(1, i // k). Remove a node: a leaf, which has exactly one edge,
goes alone, and any other node takes its whole tree with it."""
from grundy import Sum

def start(trees: list[tuple[int, int]]):
    assert all(m >= 1 and k >= 2 for m, k in trees)
    return Sum(*[(frozenset(range(1, m + 1)), k) for m, k in trees])

def moves(nodes, k):
    edges = [(i, max(1, i // k)) for i in sorted(nodes) if i > 1 and max(1, i // k) in nodes]
    for v in sorted(nodes):
        if sum(v in e for e in edges) == 1:
            yield nodes - {v}, k
        else:
            yield frozenset(), k
