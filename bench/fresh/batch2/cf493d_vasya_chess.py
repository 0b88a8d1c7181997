"""Queens stand in the two top corners of an n by n board, and pawns on all other cells.
Every move must capture a pawn or the other queen. Whoever cannot, or has lost his queen, loses."""
def start(n):
    assert n >= 2
    pawns = {(i, j) for i in range(n) for j in range(n)} - {(0, 0), (0, n - 1)}
    return n, (0, 0), (0, n - 1), frozenset(pawns)

def moves(n, me, other, pawns):
    if me is None:
        return
    for dx in (-1, 0, 1):
        for dy in (-1, 0, 1):
            if dx or dy:
                x, y = me[0] + dx, me[1] + dy
                while 0 <= x < n and 0 <= y < n:
                    if (x, y) == other:
                        yield 0, None, None, frozenset()
                        break
                    if (x, y) in pawns:
                        yield n, other, (x, y), pawns - {(x, y)}
                        break
                    x, y = x + dx, y + dy
