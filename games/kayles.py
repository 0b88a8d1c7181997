"""Knock down one pin, or two neighbours, in a row. The row may fall in two. Whoever cannot move loses.

Position: the pins in each row.
Example: grundy solve kayles 70
"""
from grundy import Heaps, Move, Sum, draws_board

def start(*rows):
    assert rows, "there must be a row"
    assert min(rows) >= 0, "a row cannot be negative"
    return Sum(*rows)

def move(n, down, left):
    assert down in (1, 2) and 0 <= left <= n - down, "knock down 1 or 2 pins of the row"
    return Move(Sum(*(row for row in (left, n - down - left) if row)), label=f"knock down {down} after {left}")

def moves(n):
    for down in (1, 2):
        for left in range((n - down) // 2 + 1):
            yield move(n, down, left)

def show(n):
    return f"{'|' * n if n <= 70 else '|||...|'} ({n})"

@draws_board
def draw(n):
    return Heaps(n, names="row", item="pin", asks=["Click a pin.", "Click its neighbour, to knock down both."])
