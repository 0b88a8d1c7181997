"""Break p into two positive numbers below p whose xor is p. The opponent picks one of them to break next."""
def start(n):
    assert n >= 1
    return n, 0

def moves(a, b):
    for p in (a, b):
        for x in range(1, p):
            if x < p ^ x < p:
                yield x, p ^ x
