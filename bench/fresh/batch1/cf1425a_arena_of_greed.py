"""Take one coin from the chest, or half of the coins if their number is even."""
from grundy import Move
scoring = True

def moves(n):
    if n > 0:
        yield Move(n - 1, points=1)
        if n % 2 == 0:
            yield Move(n // 2, points=n // 2)
