# gets lists: win over 31 positions
from grundy import LOSS

def start():
    return [5, 1, 4, 2, 6], 0

def result(cards, total):
    cards.clear()
    if total > 11:
        return LOSS

def moves(cards, total):
    cards.sort()
    for i in range(len(cards)):
        yield cards[:i] + cards[i + 1:], total + cards[i]
