"""Card i shows a[i] and has b[i] on its back. Alice flips a card, then Bob takes one and scores the side that shows."""
from grundy import Move
scoring = True

def start(a: list[int], b: list[int]):
    assert len(a) == len(b)
    return list(zip(a, b)), True

def moves(cards, alice):
    for i, (up, down) in enumerate(cards):
        if alice:
            yield cards[:i] + ((down, up),) + cards[i + 1:], False
        else:
            yield Move((cards[:i] + cards[i + 1:], True), points=up)
