"""There is an even number of cakes in a row. Bessie stacks two neighbours into one, and Elsie takes the first or the last.
Bessie eats the one that is left at the end."""
from grundy import Move
scoring = True

def start(*a):
    assert len(a) % 2 == 0 and all(x >= 1 for x in a)
    return a, True

def result(a, bessie):
    if len(a) == 1:
        return a[0] if bessie else -a[0]

def moves(a, bessie):
    if bessie:
        for i in range(len(a) - 1):
            yield a[:i] + (a[i] + a[i + 1],) + a[i + 2:], False
    else:
        yield Move((a[1:], True), points=a[0])
        yield Move((a[:-1], True), points=a[-1])
