"""Replace two numbers by their sum, rounded down to an even number. The first player wants the last number large, the second small."""
scoring = True

def start(*a):
    assert all(x >= 1 for x in a)
    return sorted(a), 1

def result(a, sign):
    if len(a) == 1:
        return sign * a[0]

def moves(a, sign):
    for i in range(len(a)):
        for j in range(i):
            rest = [x for k, x in enumerate(a) if k != i and k != j]
            yield sorted(rest + [(a[i] + a[j]) // 2 * 2]), -sign
