"""Pick a number from 1 to n, and strike out all its divisors."""

def start(n):
    assert n >= 1, "there must be a number to pick"
    return set(range(1, n + 1))

def moves(numbers):
    for picked in sorted(numbers):
        yield {k for k in numbers if picked % k}

def show(numbers, *, n=None):
    return f"{len(numbers)} of {n} left"
