"""The board starts with 0. Write the last number plus or minus one of d. It must be at most n, and above the number before the last."""
def start(n, d: list[int]):
    assert n >= 1 and d and min(d) >= 1
    return n, d, 0, 0

def moves(n, d, before, last):
    for x in d:
        for y in (last + x, last - x):
            if before < y <= n:
                yield n, d, last, y
