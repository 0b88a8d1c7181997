"""Colour a free square that touches none of your own colour. Left colours L, and Right R.
Whoever cannot move loses. For a map that is no grid, give one row, and set edges to the pairs of squares that touch.

Position: each row of the board, as dots, with L and R for what is coloured and # for a hole. A | may join them.
Example: grundy solve col ... ...
"""
from grundy import Move, Network, Player, Squares, draws_board

edges = ()  # such as ((1, 2), (2, 3), (3, 1)); the squares are numbered from 1

def start(*rows: str):
    board = "|".join(rows).upper()
    assert board.strip("|") and board.strip("LR.#|") == "", "give the rows as dots, L, R and #"
    assert all(len(row) == stride_of(board) - 1 <= 26 for row in board.split("|")), "give rows of one length, up to 26"
    assert not edges or "|" not in board, "with edges, give one row"
    assert all(1 <= end <= len(board) for edge in edges for end in edge), "an edge joins two squares of the row"
    return board

def stride_of(board):
    # How far apart two squares of a column are. The | between rows keeps a step from going round the edge.
    return (board + "|").index("|") + 1

def name(board, square):
    row, column = divmod(square, stride_of(board))
    return chr(97 + column) + str(row + 1)

def touches(board, i, colour):
    if edges:
        return any(a == i + 1 and board[b - 1] == colour or b == i + 1 and board[a - 1] == colour for a, b in edges)
    stride = stride_of(board)
    return any(0 <= j < len(board) and board[j] == colour for j in (i - stride, i - 1, i + 1, i + stride))

def paint(board, colour, barred):
    for i in range(len(board)):
        if board[i] == "." and not touches(board, i, barred):
            yield Move(board[:i] + colour + board[i + 1:], label=name(board, i))

def left(board: str):
    return paint(board, "L", barred="L")

def right(board: str):
    return paint(board, "R", barred="R")

def show(board):
    rows = board.split("|")
    lines = [f"{r + 1:2} " + " ".join(row) for r, row in enumerate(rows)]
    return "\n".join(["   " + " ".join(chr(97 + c) for c in range(len(rows[0])))] + lines)

@draws_board
def draw(board):
    players = [Player("Left", pieces="L"), Player("Right", pieces="R")]
    asks = "Click a free place that touches none of your own colour."
    if edges:
        return Network(edges, dict(enumerate(board, 1)), players=players, asks=asks)
    return Squares(board.split("|"), players=players, asks=asks)
