"""From a pile of n, the first player takes 1 to a stones and the second 1 to b. Taking the last one wins."""
def start(n, a, b):
    assert min(n, a, b) >= 1
    return n, a, b

def moves(n, a, b):
    for x in range(1, min(n, a) + 1):
        yield n - x, b, a
