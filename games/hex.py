"""Claim a cell of a rhombus of hexagons. X wins by joining the top to the bottom, and O the left to the right.

Position: the cells along a side. X moves first.
Example: grundy solve hex 3
"""
from grundy import LOSS, Hexagons, Move, Player, draws_board

# Each player's cells are bits, row by row, with a spare bit after each row.

def start(size):
    assert 1 <= size <= 19, "a side has 1 to 19 cells"
    return size, 0, 0

def joins(size, cells, near, far):
    reached, before = cells & near, 0
    while reached != before:
        before = reached
        for step in (1, size, size + 1):
            reached |= cells & (before << step | before >> step)
    return reached & far != 0

def result(size, x, o):
    top = (1 << size) - 1
    left = sum(1 << r * (size + 1) for r in range(size))
    if joins(size, x, top, top << (size - 1) * (size + 1)) or joins(size, o, left, left << size - 1):
        return LOSS

def moves(size, x, o):
    for r in range(size):
        for c in range(size):
            cell = 1 << r * (size + 1) + c
            if not (x | o) & cell:
                after = (size, x | cell, o) if x.bit_count() == o.bit_count() else (size, x, o | cell)
                yield Move(after, label=f"{chr(97 + c)}{r + 1}")

def show(size, x, o):
    mark = lambda bit: "X" if x >> bit & 1 else "O" if o >> bit & 1 else "."
    lines = [" " * r + f"{r + 1:2} " + " ".join(mark(r * (size + 1) + c) for c in range(size)) for r in range(size)]
    return "\n".join(["  " + " ".join(chr(97 + c) for c in range(size))] + lines)

@draws_board
def draw(size, x, o):
    mark = lambda bit: "X" if x >> bit & 1 else "O" if o >> bit & 1 else "."
    cells = [[mark(r * (size + 1) + c) for c in range(size)] for r in range(size)]
    players = [Player("X", "join the top to the bottom", joins="top-bottom"),
               Player("O", "join the left to the right", joins="left-right")]
    return Hexagons(cells, players=players, turn=(x | o).bit_count() % 2, asks="Click a free cell.")
