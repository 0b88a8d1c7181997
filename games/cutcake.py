"""Cut a cake in two along a line: Left between columns, and Right between rows. Whoever cannot move loses.

Position: the cake's rows and columns.
Example: grundy solve cutcake 4 7
"""
from grundy import Move, Player, Squares, Sum, draws_board

def start(rows, columns):
    assert min(rows, columns) >= 1, "a cake has at least one row and one column"
    return rows, columns

def left(rows, columns):
    for k in range(1, columns // 2 + 1):
        yield Move(Sum((rows, k), (rows, columns - k)), label=f"cut after column {k}")

def right(rows, columns):
    for k in range(1, rows // 2 + 1):
        yield Move(Sum((k, columns), (rows - k, columns)), label=f"cut after row {k}")

def show(rows, columns):
    if max(rows, columns) > 20:
        return f"{rows} by {columns}"
    return "\n".join(["[]" * columns] * rows)

@draws_board
def draw(rows, columns):
    if rows * columns <= 1000:
        players = [Player("Left", "cut between columns, and make the last cut"),
                   Player("Right", "cut between rows, and make the last cut")]
        return Squares(["." * columns] * rows, columns=range(1, columns + 1), players=players)
