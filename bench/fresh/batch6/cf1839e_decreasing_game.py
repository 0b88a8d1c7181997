"""The first player picks a positive element, then the second picks another one. Both go down by the smaller of the two."""
def start(*a):
    assert all(x >= 1 for x in a)
    return sorted(a), None

def moves(a, picked):
    for i, x in enumerate(a):
        rest = list(a[:i] + a[i + 1:])
        if picked is None:
            yield rest, x
        else:
            if x != picked:
                rest.append(abs(x - picked))
            yield sorted(rest), None
