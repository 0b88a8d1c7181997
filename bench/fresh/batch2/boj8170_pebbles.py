"""The piles never decrease from left to right. Take pebbles from one pile so that this stays true."""
def start(*a):
    assert list(a) == sorted(a)
    return a

def moves(*a):
    for i in range(len(a)):
        for x in range(a[i - 1] if i else 0, a[i]):
            yield a[:i] + (x,) + a[i + 1:]
