"""x starts at 0. In round i, person s[i] may xor it with a[i]. Person 0, the first player here, wins if x ends at 0.
Whoever's round it is not just passes."""
from grundy import WIN, LOSS

def start(a: list[int], s: str):
    assert len(a) == len(s) and set(s) <= set('01') and all(v >= 1 for v in a)
    return a, s, 0, 0

def result(a, s, x, who):
    if not a:
        return WIN if (x == 0) == (who == 0) else LOSS

def moves(a, s, x, who):
    if int(s[0]) != who:
        yield a, s, x, 1 - who
    else:
        yield a[1:], s[1:], x, 1 - who
        yield a[1:], s[1:], x ^ a[0], 1 - who
