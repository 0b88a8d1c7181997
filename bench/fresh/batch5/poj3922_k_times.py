"""First take 1 to n - 1 stones. Later take at most k times what was just taken. Taking the last stone wins."""
def start(n, k):
    assert n >= 2 and k >= 1
    return n, n - 1, k

def moves(n, most, k):
    for x in range(1, most + 1):
        yield n - x, min(n - x, k * x), k
