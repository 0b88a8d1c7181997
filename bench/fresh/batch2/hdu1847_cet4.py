"""Draw a power of two cards. Whoever draws the last card wins."""
def moves(n):
    k = 1
    while k <= n:
        yield n - k
        k *= 2
