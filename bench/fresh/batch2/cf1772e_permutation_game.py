"""All elements start red. Paint one blue, or rearrange the blue ones, or pass.
The first player wins when the permutation ascends, the second when it descends."""
from itertools import permutations
from grundy import Permutation, WIN, LOSS

def start(p: Permutation):
    assert list(p) != sorted(p) and list(p) != sorted(p, reverse=True)
    return p, frozenset(), 0

def result(p, blue, turn):
    if list(p) == sorted(p):
        return WIN if turn == 0 else LOSS
    if list(p) == sorted(p, reverse=True):
        return WIN if turn == 1 else LOSS

def moves(p, blue, turn):
    yield p, blue, 1 - turn
    for i in range(len(p)):
        if i not in blue:
            yield p, blue | {i}, 1 - turn
    places = sorted(blue)
    for values in permutations([p[i] for i in places]):
        q = list(p)
        for i, v in zip(places, values):
            q[i] = v
        yield q, blue, 1 - turn
