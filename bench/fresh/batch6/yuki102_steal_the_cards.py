"""Take 1 to 3 cards from one of four piles. Taking a pile's last card also steals half the opponent's hand, rounded up.
Whoever ends with more cards wins."""
from grundy import WIN, LOSS, DRAW

def start(a, b, c, d):
    assert min(a, b, c, d) >= 1
    return sorted((a, b, c, d)), 0, 0

def result(piles, mine, other):
    if sum(piles) == 0:
        return WIN if mine > other else LOSS if mine < other else DRAW

def moves(piles, mine, other):
    for i, x in enumerate(piles):
        for k in range(1, min(x, 3) + 1):
            stolen = (other + 1) // 2 if k == x else 0
            yield sorted(piles[:i] + (x - k,) + piles[i + 1:]), other - stolen, mine + k + stolen
