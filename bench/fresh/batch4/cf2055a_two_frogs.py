"""Two frogs sit on pads a and b of n in a row. Jump one pad left or right, but not onto the other frog."""
def start(n, a, b):
    assert 1 <= a <= n and 1 <= b <= n and a != b
    return n, a, b

def moves(n, a, b):
    for x in (a - 1, a + 1):
        if 1 <= x <= n and x != b:
            yield n, b, x
