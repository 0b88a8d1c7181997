"""Mark a free square in a row. Its neighbours can then no longer be marked. Whoever cannot move loses.

Position: the free squares in each row.
Example: grundy solve dawsons-chess 20
"""
from grundy import Heaps, Move, Sum, draws_board

def start(*rows):
    assert rows, "there must be a row"
    assert min(rows) >= 0, "a row cannot be negative"
    return Sum(*rows)

def move(n, square):
    assert 1 <= square <= n, f"the squares are 1 to {n}"
    return Move(Sum(*(row for row in (square - 2, n - square - 1) if row > 0)), label=f"mark square {square}")

def moves(n):
    for square in range(1, (n + 1) // 2 + 1):
        yield move(n, square)

def show(n):
    return f"{'[]' * n if n <= 35 else '[][]...[]'} ({n})"

@draws_board
def draw(n):
    return Heaps(n, names="row", item="square", asks="Click a square to mark it.")
