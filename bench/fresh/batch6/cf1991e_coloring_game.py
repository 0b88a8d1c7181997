"""The graph is connected. In each round Alice names two of three colours, and Bob paints a blank vertex with one of them.
Alice wins if some edge gets the same colour at both ends."""
from grundy import WIN, LOSS, Graph

def start(n: int, edges: Graph):
    reached = {1}
    for _ in range(n):
        reached |= {v for e in edges if reached & set(e) for v in e}
    assert n >= 2 and len(reached) == n
    return edges, (0,) * n, None

def result(edges, colour, offer):
    if any(colour[a - 1] == colour[b - 1] != 0 for a, b in edges):
        return WIN
    if 0 not in colour:
        return LOSS

def moves(edges, colour, offer):
    if offer is None:
        for pair in ((1, 2), (1, 3), (2, 3)):
            yield edges, colour, pair
    else:
        for v in range(len(colour)):
            if colour[v] == 0:
                for c in offer:
                    yield edges, colour[:v] + (c,) + colour[v + 1:], None
