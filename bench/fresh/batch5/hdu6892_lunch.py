"""Cut a bar of chocolate into two or more pieces of equal whole length."""
from grundy import Sum

def start(*a):
    assert all(x >= 1 for x in a)
    return Sum(*a)

def moves(x):
    for k in range(2, x + 1):
        if x % k == 0:
            yield Sum(*[x // k] * k)
