"""Left's toads go right, and Right's frogs go left. Each steps to a free square, or jumps over one of the other kind.
Whoever cannot move loses.

Position: a row of T, F and dots.
Example: grundy solve toads-and-frogs TT..FF
"""
from grundy import Move, Player, Row, draws_board

def start(row: str):
    row = row.upper()
    assert row and row.strip("TF.") == "", "give a row of T, F and dots"
    return row

def canonical(row):
    # A frog at the left end is out of play, and so is a toad at the right end.
    return row.lstrip("F").rstrip("T")

def left(row: str):
    for i in range(len(row)):
        if row[i:i + 2] == "T.":
            yield Move(row[:i] + ".T" + row[i + 2:], label=f"step from {i + 1}")
        if row[i:i + 3] == "TF.":
            yield Move(row[:i] + ".FT" + row[i + 3:], label=f"jump from {i + 1}")

def right(row: str):
    for i in range(len(row)):
        if row[i:i + 2] == ".F":
            yield Move(row[:i] + "F." + row[i + 2:], label=f"step from {i + 2}")
        if row[i:i + 3] == ".TF":
            yield Move(row[:i] + "FT." + row[i + 3:], label=f"jump from {i + 3}")

def show(row):
    return "".join(f"{i + 1:3}" for i in range(len(row))) + "\n" + "".join(f"{square:>3}" for square in row)

@draws_board
def draw(row):
    players = [Player("Left", "go right, and make the last move", pieces="T"),
               Player("Right", "go left, and make the last move", pieces="F")]
    return Row(row, players=players, asks="Click one of yours, to step or jump.",
               clicks={f"{how} from {i + 1}": i for i in range(len(row)) for how in ("step", "jump")})
