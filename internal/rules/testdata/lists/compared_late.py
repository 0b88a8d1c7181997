# gets lists: win over 131 positions
from grundy import WIN

def start():
    return [1, 2], 90

def result(hand, n):
    if n == 0 and [] == hand:
        return WIN

def moves(hand, n):
    if n > 0:
        yield list(hand), n - 1
    if n == 40 and hand:
        yield [], n - 1
