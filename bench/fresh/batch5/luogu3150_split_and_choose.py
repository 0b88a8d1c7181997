"""Split the number into two positive parts. The opponent picks one of them and splits that, and so on."""
def start(m):
    assert m >= 1
    return m, 0

def moves(a, b):
    for x in (a, b):
        for y in range(1, x // 2 + 1):
            yield y, x - y
