"""Count down by 1 or 2. Whoever says 0 wins, 1 is a draw, and whoever says 4 loses."""
from grundy import WIN, LOSS, DRAW

def result(n):
    return {0: LOSS, 1: DRAW, 4: WIN}.get(n)

def moves(n):
    return [n - 1, n - 2]
