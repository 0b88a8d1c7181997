# gets tuples: win over 8 positions
from grundy import WIN

def start():
    return [1, 2, 3]

def result(hand):
    if hand == []:
        return WIN

def moves(hand):
    return [tuple(card for card in hand if card != played) for played in hand]
