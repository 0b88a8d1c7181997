"""Break one piece of an m by n bar in two along a line."""
from grundy import Sum

def start(m, n):
    assert m >= 1 and n >= 1
    return m, n

def moves(m, n):
    for i in range(1, m):
        yield Sum((i, n), (m - i, n))
    for j in range(1, n):
        yield Sum((m, j), (m, n - j))
