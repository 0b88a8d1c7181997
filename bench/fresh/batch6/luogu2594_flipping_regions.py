"""Flip a connected set of coins. One of them must go from T to H, and have all the others above it, to its left, or both."""
from grundy import TextGrid

def start(g: TextGrid):
    assert set(''.join(g)) <= set('HT')
    return frozenset((i, j) for i, row in enumerate(g) for j, c in enumerate(row) if c == 'T')

def moves(tails):
    for i, j in sorted(tails):
        regions = [frozenset([(i, j)])]
        seen = set(regions)
        for region in regions:
            yield tails ^ region
            for y, x in sorted(region):
                for p in ((y - 1, x), (y + 1, x), (y, x - 1), (y, x + 1)):
                    bigger = region | {p}
                    if 0 <= p[0] <= i and 0 <= p[1] <= j and bigger not in seen:
                        seen.add(bigger)
                        regions.append(bigger)
