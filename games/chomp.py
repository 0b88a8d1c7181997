"""Eat a square of a chocolate bar, with all that is below it and to its right. The top left square is poisoned:
whoever is left with it loses.

Position: the bar's rows and columns. With --at, the length of each row.
Example: grundy solve chomp 4 7
"""
from grundy import Move, Squares, draws_board

def start(rows, columns):
    assert 1 <= rows <= 100_000 and columns >= 1, "the bar has 1 to 100,000 rows, and at least 1 column"
    return (columns,) * rows

def move(rows, row, column):
    assert 1 <= row <= len(rows) and 1 <= column <= rows[row - 1], "that square is not there"
    assert (row, column) != (1, 1), "that square is poisoned"
    after = list(rows)
    for i in range(row - 1, len(rows)):
        after[i] = min(after[i], column - 1)
    return Move(after, label=f"eat row {row} column {column}")

def moves(*rows):
    for row, length in enumerate(rows, 1):
        for column in range(1 + (row == 1), length + 1):
            yield move(rows, row, column)

def show(*rows):
    return "X" + "\n".join("# " * length if length <= 35 else f"# # # ... ({length})" for length in rows[:25])[1:]

@draws_board
def draw(*rows):
    if rows and len(rows) * rows[0] <= 1000:
        bar = "X" + "\n".join("#" * length for length in rows)[1:]
        return Squares(bar, columns=range(1, rows[0] + 1), note="X is the poison.",
                       asks="Click a square to eat it, with all below it and to its right.")
