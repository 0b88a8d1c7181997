"""Take 2, 3 or 5 stones."""
def moves(n):
    for k in (2, 3, 5):
        if k <= n:
            yield n - k
