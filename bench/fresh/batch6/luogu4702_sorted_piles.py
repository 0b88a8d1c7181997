"""The piles are in rising order. Take one stone from a pile that is larger than the one before it (0 for the first)."""
def start(*a):
    assert list(a) == sorted(a) and a[0] >= 1
    return a

def moves(*a):
    for i, x in enumerate(a):
        if x > (a[i - 1] if i else 0):
            yield a[:i] + (x - 1,) + a[i + 1:]
