"""Put a knight on an n by n board so that no knight attacks another."""
def start(n):
    assert n >= 1
    return frozenset((i, j) for i in range(n) for j in range(n))

def moves(free):
    for x, y in sorted(free):
        yield frozenset((i, j) for i, j in free if (i, j) != (x, y) and abs((i - x) * (j - y)) != 2)
