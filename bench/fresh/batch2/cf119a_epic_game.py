"""Simon has the number a and Antisimon b. Take as many stones as the gcd of your number and the heap."""
from math import gcd

def start(a, b, n):
    assert min(a, b, n) >= 1
    return a, b, n

def moves(a, b, n):
    if gcd(a, n) <= n:
        yield b, a, n - gcd(a, n)
