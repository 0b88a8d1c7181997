"""Subtract from the number one of its nonzero digits. Whoever writes zero wins."""
def moves(n):
    for c in str(n):
        if c != '0':
            yield n - int(c)
