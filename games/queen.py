"""A queen moves any distance left, down or diagonally. Whoever brings it to the corner, (1, 1), wins.

Position: the queen's column and row, counted from 1.
Example: grundy solve queen 8 7
"""
from grundy import Move, Player, Squares, draws_board

def start(column, row):
    assert min(column, row) >= 1, "columns and rows are counted from 1"
    return column, row

def move(column, row, left, down):
    assert 0 <= left < column and 0 <= down < row and left + down > 0, "move towards the corner, and stay on the board"
    assert left == down or left == 0 or down == 0, "a queen moves in a straight line"
    return Move((column - left, row - down), label=f"{left} left and {down} down")

def moves(column, row):
    for k in range(1, column):
        yield move(column, row, k, 0)
    for k in range(1, row):
        yield move(column, row, 0, k)
    for k in range(1, min(column, row)):
        yield move(column, row, k, k)

def show(column, row):
    if max(column, row) > 25:
        return f"the queen is in column {column}, row {row}"
    mark = {(1, 1): "*", (column, row): "Q"}
    return "\n".join(f"{r:2} " + " ".join(mark.get((c, r), ".") for c in range(1, column + 1)) for r in range(row, 0, -1))

@draws_board
def draw(column, row):
    if max(column, row) <= 40:
        mark = {(1, 1): "*", (column, row): "Q"}
        columns, rows = range(1, column + 1), range(row, 0, -1)
        return Squares([[mark.get((c, r), ".") for c in columns] for r in rows], columns=columns, rows=rows,
                       players=[Player("", "bring the queen to the star")] * 2, asks="Click where the queen goes.")
