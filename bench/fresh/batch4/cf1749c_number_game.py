"""There are k stages. In stage i Alice must remove an element of at most k - i + 1; then Bob adds k - i + 1 to an element, if any.
Alice wins if she gets through all stages."""
from grundy import WIN

def start(k, a: list[int]):
    assert k >= 0 and all(1 <= x <= len(a) for x in a)
    return k, sorted(a), True

def result(k, a, alice):
    if k == 0:
        return WIN

def moves(k, a, alice):
    if not alice and not a:
        yield k - 1, a, True
    for i, x in enumerate(a):
        rest = a[:i] + a[i + 1:]
        if not alice:
            yield k - 1, sorted(rest + (x + k,)), True
        elif x <= k:
            yield k, rest, False
