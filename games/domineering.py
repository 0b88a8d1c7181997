"""One player lays dominoes upright on a board, and the other lays them flat. Whoever cannot move loses.

Position: the board's rows and columns, or a picture such as '..#|...', in which # is a hole. Upright moves first.
Example: grundy solve domineering 4 4
"""
from grundy import LOSS, Move, Player, Squares, draws_board

# A board is a bit for each free square, row by row, with a spare bit after each row.

def start(rows, columns):
    assert 1 <= min(rows, columns) and max(rows, columns) <= 26, "the board has 1 to 26 rows and columns"
    return rows, columns, sum(((1 << columns) - 1) << r * (columns + 1) for r in range(rows)), True

def name(square, columns):
    return chr(97 + square % (columns + 1)) + str(square // (columns + 1) + 1)

def canonical(rows, columns, free, upright):
    # The least of the four mirror images, turned so that the mover plays upright. Large boards are left as they are.
    if (rows + 1) * (columns + 1) > 64:
        return rows, columns, free, upright
    stride = columns + 1
    free &= free << 1 | free >> 1 | free << stride | free >> stride
    if not upright:
        rows, columns = columns, rows
    plain = across = down = both = 0
    while free:
        r, c = divmod((free & -free).bit_length() - 1, stride)
        if not upright:
            r, c = c, r
        free &= free - 1
        plain |= 1 << r * (columns + 1) + c
        across |= 1 << r * (columns + 1) + columns - 1 - c
        down |= 1 << (rows - 1 - r) * (columns + 1) + c
        both |= 1 << (rows - 1 - r) * (columns + 1) + columns - 1 - c
    return rows, columns, min(plain, across, down, both), True

def result(rows, columns, free, upright):
    # The players' moves differ, so positions have no Grundy value, and cannot be added with +.
    if not free & free >> (columns + 1 if upright else 1):
        return LOSS

def moves(rows, columns, free, upright):
    step = columns + 1 if upright else 1
    places = free & free >> step
    while places:
        square = (places & -places).bit_length() - 1
        places &= places - 1
        after = free ^ (1 | 1 << step) << square
        yield Move((rows, columns, after, not upright), label=name(square, columns) + "-" + name(square + step, columns))

def show(rows, columns, free, upright):
    lines = [f"{r + 1:2} " + " ".join("#."[free >> r * (columns + 1) + c & 1] for c in range(columns)) for r in range(rows)]
    return "\n".join(["   " + " ".join(chr(97 + c) for c in range(columns))] + lines + [f"{'upright' if upright else 'flat'} to move"])

@draws_board
def draw(rows, columns, free, upright):
    cells = [["#."[free >> r * (columns + 1) + c & 1] for c in range(columns)] for r in range(rows)]
    players = [Player("Upright", "lay dominoes upright, and lay the last"),
               Player("Flat", "lay dominoes flat, and lay the last")]
    return Squares(cells, players=players, turn=not upright,
                   asks=["Click a square for one half of a domino.", "Click the square for its other half."])
