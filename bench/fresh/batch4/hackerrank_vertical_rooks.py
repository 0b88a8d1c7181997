"""Each column of an n by n board has one rook of each player, in rows a[i] and b[i].
Move one of yours up or down its column, never onto or over the other."""
def start(a: list[int], b: list[int]):
    n = len(a)
    assert len(b) == n
    assert all(1 <= x <= n and 1 <= y <= n and x != y for x, y in zip(a, b))
    return a, b

def moves(a, b):
    for i in range(len(a)):
        for d in (-1, 1):
            x = a[i] + d
            while 1 <= x <= len(a) and x != b[i]:
                yield b, a[:i] + (x,) + a[i + 1:]
                x += d
