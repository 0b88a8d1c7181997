"""A piece starts in the top left of an n by m board. It goes one right, one down, or k right and k down."""
def start(n, m, k):
    assert n >= 1 and m >= 1 and k >= 1
    return n, m, k

def moves(n, m, k):
    if n > 1:
        yield n - 1, m, k
    if m > 1:
        yield n, m - 1, k
    if n > k and m > k:
        yield n - k, m - k, k
