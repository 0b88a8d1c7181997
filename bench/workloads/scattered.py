"""Take 1 to 3 from one of three heaps. The position also holds a mix of them, so that positions lie far apart."""
def start(n):
    return n, n, n, mix(n, n, n)

def mix(a, b, c):
    return (a * 7919 + b * 104729 + c * 1299709) % 1000003

def moves(a, b, c, _):
    for k in (1, 2, 3):
        for x, y, z in ((a - k, b, c), (a, b - k, c), (a, b, c - k)):
            if min(x, y, z) >= 0:
                yield x, y, z, mix(x, y, z)
