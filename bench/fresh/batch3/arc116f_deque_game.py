"""Drop the first or last element of a sequence that has at least two. First wants the sum of the survivors large, Second small."""
scoring = True

def start(qs: list[list[int]]):
    assert all(len(q) >= 1 for q in qs)
    return qs, 1

def result(qs, sign):
    if all(len(q) == 1 for q in qs):
        return sign * sum(q[0] for q in qs)

def moves(qs, sign):
    for i, q in enumerate(qs):
        if len(q) >= 2:
            for new in (q[1:], q[:-1]):
                yield qs[:i] + (new,) + qs[i + 1:], -sign
