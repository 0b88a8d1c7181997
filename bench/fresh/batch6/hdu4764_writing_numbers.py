"""Write a number 1 to k larger than the last one, at first 0. Whoever writes n or more loses."""
from grundy import WIN

def start(n, k):
    assert n >= 1 and k >= 1
    return 0, n, k

def result(x, n, k):
    if x >= n:
        return WIN

def moves(x, n, k):
    for y in range(x + 1, x + k + 1):
        yield y, n, k
