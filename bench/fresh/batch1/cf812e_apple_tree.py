"""A tree rooted at 1 has apples on its vertices; all leaves have depths of one parity.
Eat some apples of a leaf, or move some apples of another vertex to one of its children."""
from grundy import Tree

def start(edges: Tree, a: list[int]):
    n = len(edges) + 1
    assert len(a) == n
    kids = [[] for _ in range(n)]
    leaves = set()
    def dfs(v, p, depth):
        for x, y in edges:
            if v + 1 in (x, y) and x + y - v - 2 != p:
                kids[v].append(x + y - v - 2)
                dfs(x + y - v - 2, v, depth + 1)
        if not kids[v]:
            leaves.add(depth % 2)
    dfs(0, -1, 0)
    assert len(leaves) == 1
    return kids, a

def moves(kids, a):
    for v in range(len(a)):
        for k in range(1, a[v] + 1):
            b = list(a)
            b[v] -= k
            if not kids[v]:
                yield kids, b
            for u in kids[v]:
                c = b[:]
                c[u] += k
                yield kids, c
