"""Take a power of k coins, 1 included, from a pile of s."""
def start(s, k):
    assert s >= 1 and k >= 1
    return s, k

def moves(s, k):
    p = 1
    while p <= s:
        yield s - p, k
        if k == 1:
            break
        p *= k
