"""If n is a power of 2, halve it; otherwise subtract the largest power of 2 below it. Whoever reaches 1 wins."""
def start(n):
    assert n >= 1
    return n

def moves(n):
    if n > 1:
        p = 1
        while p * 2 <= n:
            p *= 2
        yield n // 2 if p == n else n - p
