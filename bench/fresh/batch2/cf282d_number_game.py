"""There are one to three numbers. Subtract a positive amount from one of them, or the same amount from all."""
def start(*a):
    assert 1 <= len(a) <= 3
    return a

def moves(*a):
    for i in range(len(a)):
        for x in range(1, a[i] + 1):
            yield a[:i] + (a[i] - x,) + a[i + 1:]
    for x in range(1, min(a) + 1):
        yield [v - x for v in a]
