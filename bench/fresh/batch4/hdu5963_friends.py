"""Edge i of a rooted tree has weight w[i], 0 or 1. Pick a vertex whose edge to its parent is 1, and flip the path up to the root."""
from grundy import Tree

def start(edges: Tree, w: list[int], root: int):
    assert len(w) == len(edges) and all(x in (0, 1) for x in w)
    assert 1 <= root <= len(edges) + 1
    paths = []
    def dfs(v, path):
        for i, (a, b) in enumerate(edges):
            if v in (a, b) and i not in path:
                paths.append(path + [i])
                dfs(a + b - v, path + [i])
    dfs(root, [])
    return paths, w

def moves(paths, w):
    for path in paths:
        if w[path[-1]]:
            yield paths, [1 - x if i in path else x for i, x in enumerate(w)]
