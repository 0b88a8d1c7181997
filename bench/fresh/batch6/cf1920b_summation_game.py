"""Alice removes at most k elements, then Bob negates at most x. Alice wants the sum large and Bob small."""
from itertools import combinations
scoring = True

def start(k, x, a: list[int]):
    assert 1 <= k <= len(a) and 1 <= x <= len(a) and min(a) >= 1
    return k, x, a, 0

def result(k, x, a, step):
    if step == 2:
        return sum(a)

def moves(k, x, a, step):
    for count in range((x if step else k) + 1):
        for chosen in combinations(range(len(a)), count):
            if step == 0:
                yield k, x, [v for i, v in enumerate(a) if i not in chosen], 1
            else:
                yield k, x, [-v if i in chosen else v for i, v in enumerate(a)], 2
