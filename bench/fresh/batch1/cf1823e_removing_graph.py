"""A graph is made of cycles of the given sizes. Remove a connected set of lo to hi vertices, where lo < hi."""
from grundy import Sum

def start(lo, hi, cycles: list[int]):
    assert 1 <= lo < hi
    assert all(c >= 3 for c in cycles)
    return Sum(*[(lo, hi, c, True) for c in cycles])

def moves(lo, hi, n, closed):
    for k in range(lo, min(hi, n) + 1):
        if closed:
            yield lo, hi, n - k, False
        else:
            for left in range(n - k + 1):
                yield Sum((lo, hi, left, False), (lo, hi, n - k - left, False))
