"""Pick an unused index; the first player writes down s there, the second t. Whoever can arrange his digits into the larger number wins."""
from grundy import WIN, LOSS, DRAW

def start(s: str, t: str):
    assert len(s) == len(t) and len(s) % 2 == 0
    assert set(s + t) <= set('01')
    return s, t, '', ''

def result(s, t, mine, other):
    if not s:
        return WIN if mine > other else LOSS if mine < other else DRAW

def moves(s, t, mine, other):
    for i in range(len(s)):
        yield t[:i] + t[i + 1:], s[:i] + s[i + 1:], other, ''.join(sorted(mine + s[i], reverse=True))
