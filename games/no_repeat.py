"""A token in row r moves r columns on, and into any other row. Whoever cannot move it, for the edge of the board, loses.

Position: the columns that lie ahead, and the token's row. --set rows=7 changes the board.
Example: grundy solve no-repeat 20 3
"""
from grundy import Move, Squares, draws_board

rows = 5

def start(left, row):
    assert left >= 0, "the columns ahead cannot be negative"
    assert 1 <= row <= rows, f"the rows are 1 to {rows}"
    return left, row

def moves(left, row):
    for other in range(1, rows + 1):
        if other != row and row <= left:
            yield Move((left - row, other), label=f"{row} on, into row {other}")

def show(left, row):
    ahead = " ." * left + " |" if left <= 35 else f" . . . ({left} columns) . . . |"
    return "\n".join(f"{r} {'T' if r == row else '.'}{ahead}" for r in range(1, min(rows, 20) + 1))

@draws_board
def draw(left, row):
    if rows * left <= 1000:
        cells = [("T" if r == row else ".") + "." * left for r in range(1, rows + 1)]
        return Squares(cells, columns=range(left, -1, -1), note="A column's number says how many lie beyond it.")
