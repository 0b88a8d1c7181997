"""Empty one of two boxes and share the stones of the other between both, at least one in each. Whoever leaves 1 and 1 wins."""
def start(n, m):
    assert n >= 1 and m >= 1 and (n, m) != (1, 1)
    return n, m

def moves(n, m):
    for keep in (n, m):
        for i in range(1, keep):
            yield i, keep - i
