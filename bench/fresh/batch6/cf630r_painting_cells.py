"""Paint a cell of an n by n board that shares no side with a painted cell."""
def start(n):
    assert n >= 1
    return frozenset((i, j) for i in range(n) for j in range(n))

def moves(free):
    for i, j in sorted(free):
        yield free - {(i, j), (i + 1, j), (i - 1, j), (i, j + 1), (i, j - 1)}
