"""Delete a subarray, but not the whole array. Alice wants the last element left to be large, Bob small."""
scoring = True

def start(*a):
    assert a
    return a, True

def result(a, alice):
    if len(a) == 1:
        return a[0] if alice else -a[0]

def moves(a, alice):
    for l in range(len(a)):
        for r in range(l + 1, len(a) + 1):
            if r - l < len(a):
                yield a[:l] + a[r:], not alice
