"""Take 1, 2 or 3 sticks from one heap."""
def moves(*a):
    for i, x in enumerate(a):
        for k in (1, 2, 3):
            if k <= x:
                yield a[:i] + (x - k,) + a[i + 1:]
