"""First paints a blank vertex white, Second black. At the end First wins if some white vertex has no black neighbour."""
from grundy import Tree, WIN, LOSS

def start(edges: Tree):
    return edges, '.' * (len(edges) + 1), 0

def result(edges, col, turn):
    if '.' in col:
        return None
    white = {v + 1 for v, c in enumerate(col) if c == 'W'}
    for u, v in edges:
        if col[u - 1] == 'B':
            white.discard(v)
        if col[v - 1] == 'B':
            white.discard(u)
    return WIN if bool(white) == (turn == 0) else LOSS

def moves(edges, col, turn):
    for i, c in enumerate(col):
        if c == '.':
            yield edges, col[:i] + 'WB'[turn] + col[i + 1:], 1 - turn
