"""Subtract from n either 1 or a prime, less than n."""
def start(n):
    assert n >= 1
    return n

def moves(n):
    for p in range(1, n):
        if all(p % d for d in range(2, p)):
            yield n - p
