"""Take a power of 4 stones. Whoever takes the last stone wins."""
def moves(n):
    p = 1
    while p <= n:
        yield n - p
        p *= 4
