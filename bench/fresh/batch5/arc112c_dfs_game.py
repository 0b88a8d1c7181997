"""Every vertex has a coin, and a piece is on the root, 1. If there is a coin under it, take the coin. If not, move it to a child
with a coin, or if there is none, to its parent."""
from grundy import Move, Tree
scoring = True

def start(edges: Tree):
    return edges, frozenset(range(1, len(edges) + 2)), (1,)

def moves(edges, coins, path):
    v = path[-1]
    if v in coins:
        yield Move((edges, coins - {v}, path), points=1)
        return
    children = [a + b - v for a, b in edges if v in (a, b) and a + b - v in coins]
    for u in children:
        yield edges, coins, path + (u,)
    if not children and len(path) > 1:
        yield edges, coins, path[:-1]
