"""Lay a domino on two free squares of a board, either way round. Whoever cannot move loses.

Position: the board's rows and columns.
Example: grundy solve cram 4 5
"""
from grundy import Move

# A board is a bit for each free square, row by row, with a spare bit after each row.

def start(rows, columns):
    assert 1 <= min(rows, columns) and max(rows, columns) <= 26, "the board has 1 to 26 rows and columns"
    return rows, columns, sum(((1 << columns) - 1) << r * (columns + 1) for r in range(rows))

def name(square, columns):
    return chr(97 + square % (columns + 1)) + str(square // (columns + 1) + 1)

def moves(rows, columns, free):
    for step in (1, columns + 1):
        places = free & free >> step
        while places:
            square = (places & -places).bit_length() - 1
            places &= places - 1
            after = free ^ (1 | 1 << step) << square
            yield Move((rows, columns, after), label=name(square, columns) + "-" + name(square + step, columns))

def show(rows, columns, free):
    lines = [f"{r + 1:2} " + " ".join("#."[free >> r * (columns + 1) + c & 1] for c in range(columns)) for r in range(rows)]
    return "\n".join(["   " + " ".join(chr(97 + c) for c in range(columns))] + lines)
