"""In each of k rounds Ali picks two indices, and Bahamin rearranges the four numbers there as he likes.
Ali wants the sum of |a[i] - b[i]| small, Bahamin large."""
from itertools import combinations, permutations
scoring = True

def start(k, a: list[int], b: list[int]):
    assert len(a) == len(b) >= 2 and 1 <= k <= len(a)
    return k, sorted(sorted(p) for p in zip(a, b)), None

def result(k, pairs, picked):
    if k == 0:
        return -sum(abs(x - y) for x, y in pairs)

def moves(k, pairs, picked):
    if picked is None:
        for ij in combinations(range(len(pairs)), 2):
            yield k, pairs, ij
    else:
        i, j = picked
        rest = [p for t, p in enumerate(pairs) if t not in picked]
        for w, x, y, z in permutations(pairs[i] + pairs[j]):
            if w <= x and y <= z:
                yield k - 1, sorted(rest + [(w, x), (y, z)]), None
