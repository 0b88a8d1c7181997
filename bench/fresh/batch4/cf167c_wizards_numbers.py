"""With a <= b, replace b by b mod a, or subtract from b a positive power of a. If a number is 0 there is no move."""
def moves(a, b):
    a, b = min(a, b), max(a, b)
    if a == 0:
        return
    yield a, b % a
    p = a
    while p <= b:
        yield a, b - p
        if a == 1:
            break
        p *= a
