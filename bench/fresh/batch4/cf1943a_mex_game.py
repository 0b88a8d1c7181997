"""Alice moves an element into her own array, Bob deletes one. Alice's score is the mex of her array; Bob wants it small."""
scoring = True

def start(*a):
    assert all(0 <= x < len(a) for x in a)
    return sorted(a), frozenset(), True

def result(a, c, alice):
    if not a:
        mex = 0
        while mex in c:
            mex += 1
        return mex if alice else -mex

def moves(a, c, alice):
    for i, x in enumerate(a):
        yield a[:i] + a[i + 1:], c | {x} if alice else c, not alice
