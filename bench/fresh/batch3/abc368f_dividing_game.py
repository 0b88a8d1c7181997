"""Replace one of the numbers by a smaller divisor of it."""
def start(*a):
    assert all(x >= 2 for x in a)
    return a

def moves(*a):
    for i, x in enumerate(a):
        for d in range(1, x):
            if x % d == 0:
                yield a[:i] + (d,) + a[i + 1:]
