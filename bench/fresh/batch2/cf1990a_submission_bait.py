"""mx starts at 0. Pick an element that is at least mx, set mx to it and the element to 0."""
def start(*a):
    assert all(x >= 1 for x in a)
    return a, 0

def moves(a, mx):
    for i, x in enumerate(a):
        if x >= mx:
            yield a[:i] + (0,) + a[i + 1:], x
