"""Topple one of your dominoes either way, with all that stand beyond it. Left has L, Right has R, and either may
topple an E. Whoever cannot move loses.

Position: each row, as L, R and E.
Example: grundy solve toppling-dominoes LRRL LER
"""
from grundy import Move, Player, Row, Sum, draws_board

def start(*rows: str):
    assert rows and all(row.upper().strip("LRE") == "" for row in rows), "give each row as L, R and E"
    return Sum(*(row.upper() for row in rows))

def canonical(row):
    return min(row, row[::-1])

def topple(row, mine):
    for i in range(len(row)):
        if row[i] == mine or row[i] == "E":
            yield Move(row[i + 1:], label=f"topple {i + 1} to the left")
            yield Move(row[:i], label=f"topple {i + 1} to the right")

def left(row: str):
    return topple(row, "L")

def right(row: str):
    return topple(row, "R")

def show(row):
    if not row:
        return "(all down)"
    return "".join(f"{i + 1:3}" for i in range(len(row))) + "\n" + "".join(f"{domino:>3}" for domino in row)

@draws_board
def draw(row):
    return Row(row, names="domino", players=[Player("Left", pieces="L"), Player("Right", pieces="R")],
               asks="Click a domino to topple it.",
               clicks={f"topple {i + 1} to the {way}": i for i in range(len(row)) for way in ("left", "right")})
