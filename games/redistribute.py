"""Take at least one stone from a pile, then share any of its rest among the other piles that are not empty.
Whoever cannot move loses (POJ 1740).

Position: the stones in each pile.
Example: grundy solve redistribute 2 1 3
"""
from grundy import Heaps, Move, draws_board

def start(*piles):
    assert piles, "there must be a pile"
    assert min(piles) >= 0, "a pile cannot be negative"
    return piles

def canonical(*piles):
    return sorted(pile for pile in piles if pile)

def move(piles, after):
    assert len(after) == len(piles) and min(after) >= 0, f"there are {len(piles)} piles"
    lowered = [i for i in range(len(piles)) if after[i] < piles[i]]
    assert len(lowered) == 1 and sum(after) < sum(piles), "take at least one stone away, all from one pile"
    assert all(pile or not new for pile, new in zip(piles, after)), "an empty pile stays empty"
    gifts = [f", give {new - pile} to pile {i}" for i, (pile, new) in enumerate(zip(piles, after), 1) if new > pile]
    return Move(after, label=f"take {sum(piles) - sum(after)} from pile {lowered[0] + 1}" + "".join(gifts))

def shares(stones, ways):
    if ways == 0:
        yield ()
        return
    for first in range(stones + 1):
        for rest in shares(stones - first, ways - 1):
            yield first, *rest

def moves(*piles):
    live = [i for i, pile in enumerate(piles) if pile]
    for i in live:
        for share in shares(piles[i] - 1, len(live)):
            after = list(piles)
            after[i] = 0
            for j, stones in zip(live, share):
                after[j] += stones
            yield move(piles, after)

def show(*piles):
    rows = [f"pile {i}: {'o' * pile if pile <= 60 else 'ooo...o'} ({pile})" for i, pile in enumerate(piles[:20], 1)]
    return "\n".join(rows + ["..."] * (len(piles) > 20))

@draws_board
def draw(*piles):
    return Heaps(piles, names="pile")
