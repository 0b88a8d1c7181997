"""Starting from a tree, add a new edge that makes no odd cycle."""
from grundy import Tree

def start(edges: Tree):
    return len(edges) + 1, frozenset((min(e), max(e)) for e in edges)

def has_odd_cycle(edges):
    side, stack = {1: 0}, [1]
    while stack:
        v = stack.pop()
        for a, b in sorted(edges):
            if v in (a, b):
                u = a + b - v
                if u not in side:
                    side[u] = 1 - side[v]
                    stack.append(u)
                elif side[u] == side[v]:
                    return True
    return False

def moves(n, edges):
    for i in range(1, n + 1):
        for j in range(i + 1, n + 1):
            if (i, j) not in edges and not has_odd_cycle(edges | {(i, j)}):
                yield n, edges | {(i, j)}
