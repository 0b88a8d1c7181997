"""The edges of a ring carry numbers, at least one of them 0. A coin sits between the last edge and the first.
Lower a nonzero edge next to the coin, and move the coin across it."""
def start(*a):
    assert 0 in a
    return a, 0

def moves(a, at):
    n = len(a)
    for edge, to in ((at, (at + 1) % n), ((at - 1) % n, (at - 1) % n)):
        for x in range(a[edge]):
            yield a[:edge] + (x,) + a[edge + 1:], to
