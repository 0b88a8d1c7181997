"""Polycarp's pawn steps left or down; Vasiliy's may also step diagonally. Either may pass. The pawns never share a cell.
The first to reach (0, 0) wins."""
from grundy import LOSS

def start(xp, yp, xv, yv):
    assert (xp, yp) != (xv, yv) and (xp, yp) != (0, 0) and (xv, yv) != (0, 0)
    return (xp, yp), (xv, yv), 0

def result(me, other, turn):
    if other == (0, 0):
        return LOSS

def moves(me, other, turn):
    for dx, dy in [(0, 0), (1, 0), (0, 1)] + [(1, 1)] * turn:
        to = (me[0] - dx, me[1] - dy)
        if min(to) >= 0 and to != other:
            yield other, to, 1 - turn
