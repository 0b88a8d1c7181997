"""On an h by w board Alice's chip moves one row down and Bob's one row up, straight or diagonally.
Landing on the other chip wins. If a player cannot move, it is a draw."""
from grundy import LOSS, DRAW

def start(h, w, xa, ya, xb, yb):
    assert 1 <= xa <= h and 1 <= xb <= h and 1 <= ya <= w and 1 <= yb <= w
    assert (xa, ya) != (xb, yb)
    return h, w, (xa, ya), (xb, yb), 1

def result(h, w, me, other, d):
    if me == other:
        return LOSS
    if not 1 <= me[0] + d <= h:
        return DRAW

def moves(h, w, me, other, d):
    for y in (me[1] - 1, me[1], me[1] + 1):
        if 1 <= y <= w:
            yield h, w, other, (me[0] + d, y), -d
