"""Qingshan picks an index x, then Daniel another, y. Then she steps to a neighbour with a smaller value, and he to a neighbour
with a larger one, never onto the other."""
from grundy import Permutation

def start(p: Permutation):
    assert len(p) >= 2
    return p, None, None, -1

def moves(p, me, other, way):
    for i in range(len(p)):
        if i != other and (me is None or abs(i - me) == 1 and (p[i] - p[me]) * way > 0):
            yield p, other, i, -way
