"""Left lays dominoes upright on a board, and Right lays them flat. Whoever cannot move loses.

Position: the board's rows and columns, or a picture such as '..#|...', in which # is a hole.
Example: grundy solve domineering 4 4
"""
from grundy import Move, Player, Squares, Sum, draws_board

# A board is a bit for each free square, row by row, with a spare bit after each row.

def start(rows, columns):
    assert 1 <= min(rows, columns) and max(rows, columns) <= 26, "the board has 1 to 26 rows and columns"
    return rows, columns, sum(((1 << columns) - 1) << r * (columns + 1) for r in range(rows))

def name(square, columns):
    return chr(97 + square % (columns + 1)) + str(square // (columns + 1) + 1)

def neighbours(squares, columns):
    return squares << 1 | squares >> 1 | squares << columns + 1 | squares >> columns + 1

def regions(rows, columns, free):
    # No domino joins two regions, so each is a game of its own. The last keeps the lone squares, for the picture.
    rest = free & neighbours(free, columns)
    lone = free ^ rest
    while True:
        region, grown = 0, rest & -rest
        while grown != region:
            region = grown
            grown = rest & (region | neighbours(region, columns))
        rest ^= region
        yield rows, columns, region if rest else region | lone
        if not rest:
            break

def canonical(rows, columns, free):
    # The least of the four mirror images, each pushed into the top left corner.
    stride = columns + 1
    free &= neighbours(free, columns)
    if not free:
        return rows, columns, 0
    row = (1 << columns) - 1
    column = sum(1 << r * stride for r in range(rows))
    while not free & row:
        free >>= stride
    while not free & column:
        free >>= 1
    down, rest = 0, free
    while rest:
        down = down << stride | rest & row
        rest >>= stride
    across, both, c = 0, 0, 0
    while c < columns and free & column * (row >> c << c):
        across = across << 1 | free >> c & column
        both = both << 1 | down >> c & column
        c += 1
    return rows, columns, min(free, down, across, both)

def lay(rows, columns, free, step):
    places = free & free >> step
    while places:
        square = (places & -places).bit_length() - 1
        places &= places - 1
        after = free ^ (1 | 1 << step) << square
        yield Move(Sum(*regions(rows, columns, after)), label=name(square, columns) + "-" + name(square + step, columns))

def left(rows, columns, free):
    return lay(rows, columns, free, columns + 1)

def right(rows, columns, free):
    return lay(rows, columns, free, 1)

def show(rows, columns, free):
    lines = [f"{r + 1:2} " + " ".join("#."[free >> r * (columns + 1) + c & 1] for c in range(columns)) for r in range(rows)]
    return "\n".join(["   " + " ".join(chr(97 + c) for c in range(columns))] + lines)

@draws_board
def draw(rows, columns, free):
    cells = [["#."[free >> r * (columns + 1) + c & 1] for c in range(columns)] for r in range(rows)]
    players = [Player("Left", "lay dominoes upright, and lay the last"),
               Player("Right", "lay dominoes flat, and lay the last")]
    return Squares(cells, players=players,
                   asks=["Click a square for one half of a domino.", "Click the square for its other half."])
