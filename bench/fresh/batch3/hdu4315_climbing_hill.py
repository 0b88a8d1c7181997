"""People stand at distinct distances from a hilltop; the k-th is the king. Move one up without passing or joining another,
though the top holds any number. Whoever brings the king to the top wins."""
from grundy import LOSS

def start(k, a: list[int]):
    assert 1 <= k <= len(a)
    assert a[0] >= 1 and all(x < y for x, y in zip(a, a[1:]))
    return k, a

def result(k, a):
    if a[k - 1] == 0:
        return LOSS

def moves(k, a):
    for i in range(len(a)):
        low = a[i - 1] + 1 if i and a[i - 1] else 0
        for x in range(low, a[i]):
            yield k, a[:i] + (x,) + a[i + 1:]
