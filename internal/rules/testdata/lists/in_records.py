# gets lists: win over 34 positions
from dataclasses import dataclass
from typing import NamedTuple

class Pile(NamedTuple):
    cards: list
    top: tuple

@dataclass(frozen=True)
class Table:
    piles: list
    taken: set

def start():
    return Table([Pile([1, 2, 3], (0, 0)), Pile([2, 4], (0, 0))], set())

def moves(table):
    for i, pile in enumerate(table.piles):
        for card in pile.cards:
            if card not in table.taken and pile.top != (card - 1, 1) and pile.cards != [4]:
                piles = table.piles.copy()
                cards = pile.cards.copy()
                cards.remove(card)
                piles[i] = Pile(cards, (card, i))
                taken = table.taken.copy()
                taken.add(card + 1)
                yield Table(piles, taken)
