"""The first player knows the words a and the second the words b, given as numbers. Say a word you know that nobody has said."""
def start(a: list[int], b: list[int]):
    assert len(set(a)) == len(a) and len(set(b)) == len(b)
    return frozenset(a), frozenset(b)

def moves(mine, other):
    for w in sorted(mine):
        yield other - {w}, mine - {w}
