"""Take one or two. From 6 on, a multiple of three may also be left as it is."""

def moves(n):
    yield from range(max(n - 2, 0), n)
    if n >= 6 and n % 3 == 0:
        yield n
