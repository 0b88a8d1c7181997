"""Lay a domino on two free squares of a board, either way round. Whoever cannot move loses.

Position: the board's rows and columns, or a picture such as '..#|...', in which # is a hole.
Example: grundy solve cram 4 5
"""
from grundy import Move, Squares, Sum, draws_board

# A board is a bit for each free square, row by row, with a spare bit after each row.

def start(rows, columns):
    assert 1 <= min(rows, columns) and max(rows, columns) <= 26, "the board has 1 to 26 rows and columns"
    return rows, columns, sum(((1 << columns) - 1) << r * (columns + 1) for r in range(rows))

def name(square, columns):
    return chr(97 + square % (columns + 1)) + str(square // (columns + 1) + 1)

def usable(columns, free):
    return free & (free << 1 | free >> 1 | free << columns + 1 | free >> columns + 1)

def regions(rows, columns, free):
    # No domino joins two regions, so each is a game of its own. The last keeps the lone squares, for the picture.
    rest = usable(columns, free)
    lone = free ^ rest
    while True:
        region, grown = 0, rest & -rest
        while grown != region:
            region = grown
            grown = rest & (region | region << 1 | region >> 1 | region << columns + 1 | region >> columns + 1)
        rest ^= region
        yield rows, columns, region if rest else region | lone
        if not rest:
            break

def canonical(rows, columns, free):
    # The least of the four mirror images, in the smallest box, lying flat. Large boards are left as they are.
    if rows * (columns + 1) > 56:
        return rows, columns, free
    free, squares = usable(columns, free), []
    while free:
        squares.append(divmod((free & -free).bit_length() - 1, columns + 1))
        free &= free - 1
    if not squares:
        return 1, 1, 0
    top, left = squares[0][0], min(c for r, c in squares)
    height, width = squares[-1][0] - top + 1, max(c for r, c in squares) - left + 1
    rows, columns = min(height, width), max(height, width)
    plain = across = down = both = 0
    for r, c in squares:
        r, c = (r - top, c - left) if height <= width else (c - left, r - top)
        plain |= 1 << r * (columns + 1) + c
        across |= 1 << r * (columns + 1) + columns - 1 - c
        down |= 1 << (rows - 1 - r) * (columns + 1) + c
        both |= 1 << (rows - 1 - r) * (columns + 1) + columns - 1 - c
    return rows, columns, min(plain, across, down, both)

def moves(rows, columns, free):
    for step in (1, columns + 1):
        places = free & free >> step
        while places:
            square = (places & -places).bit_length() - 1
            places &= places - 1
            after = free ^ (1 | 1 << step) << square
            yield Move(Sum(*regions(rows, columns, after)), label=name(square, columns) + "-" + name(square + step, columns))

def show(rows, columns, free):
    lines = [f"{r + 1:2} " + " ".join("#."[free >> r * (columns + 1) + c & 1] for c in range(columns)) for r in range(rows)]
    return "\n".join(["   " + " ".join(chr(97 + c) for c in range(columns))] + lines)

@draws_board
def draw(rows, columns, free):
    cells = [["#."[free >> r * (columns + 1) + c & 1] for c in range(columns)] for r in range(rows)]
    return Squares(cells, asks=["Click a square for one half of a domino.", "Click the square for its other half."])
