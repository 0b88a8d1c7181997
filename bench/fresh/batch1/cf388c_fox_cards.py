"""Piles of cards. Ciel takes the top card of a pile, Jiro the bottom card of a pile; each scores the card."""
from grundy import Move
scoring = True

def start(piles: list[list[int]]):
    assert all(len(p) >= 1 for p in piles)
    return piles, 0

def moves(piles, turn):
    for i, p in enumerate(piles):
        if p:
            card, rest = (p[0], p[1:]) if turn == 0 else (p[-1], p[:-1])
            yield Move((piles[:i] + (rest,) + piles[i + 1:], 1 - turn), points=card)
