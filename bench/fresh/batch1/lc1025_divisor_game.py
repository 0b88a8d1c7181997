"""Subtract from n a divisor of n that is less than n."""
def start(n):
    assert n >= 1
    return n

def moves(n):
    return [n - x for x in range(1, n) if n % x == 0]
