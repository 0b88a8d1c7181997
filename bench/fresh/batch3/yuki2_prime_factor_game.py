"""Divide n by one of its prime factors, as many times as you like. Whoever makes it 1 wins."""
def start(n):
    assert n >= 2
    return n

def moves(n):
    for p in range(2, n + 1):
        if n % p == 0 and all(p % d for d in range(2, p)):
            m = n
            while m % p == 0:
                m //= p
                yield m
