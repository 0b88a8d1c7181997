"""Move an amazon like a chess queen, and then shoot an arrow from there in the same way. Its square is blocked for good.
Left has L, and Right R. Whoever cannot move loses.

Position: each row of the board, as L, R and dots, with # for a blocked square. A | may join them.
Example: grundy solve amazons L... ...R
"""
from grundy import Move, Player, Squares, draws_board

def start(*rows: str):
    board = "|".join(rows).upper()
    assert board.strip("|") and board.strip("LR.#|") == "", "give the rows as L, R, dots and #"
    assert all(len(row) == stride_of(board) - 1 <= 26 for row in board.split("|")), "give rows of one length, up to 26"
    return board

def stride_of(board):
    # How far apart two squares of a column are. The | between rows keeps a step from going round the edge.
    return (board + "|").index("|") + 1

def name(board, square):
    row, column = divmod(square, stride_of(board))
    return chr(97 + column) + str(row + 1)

def in_reach(board, i):
    stride = stride_of(board)
    for step in (-stride - 1, -stride, -stride + 1, -1, 1, stride - 1, stride, stride + 1):
        j = i + step
        while 0 <= j < len(board) and board[j] == ".":
            yield j
            j += step

def put(board, i, mark):
    return board[:i] + mark + board[i + 1:]

def play(board, mine):
    for i in range(len(board)):
        if board[i] == mine:
            for j in in_reach(board, i):
                moved = put(put(board, i, "."), j, mine)
                for k in in_reach(moved, j):
                    yield Move(put(moved, k, "#"), label=f"{name(board, i)}-{name(board, j)}/{name(board, k)}")

def left(board: str):
    return play(board, "L")

def right(board: str):
    return play(board, "R")

def show(board):
    rows = board.split("|")
    lines = [f"{r + 1:2} " + " ".join(row) for r, row in enumerate(rows)]
    return "\n".join(["   " + " ".join(chr(97 + c) for c in range(len(rows[0])))] + lines)

@draws_board
def draw(board):
    return Squares(board.split("|"), players=[Player("Left", pieces="L"), Player("Right", pieces="R")],
                   asks=["Click one of your amazons.", "Click where it goes.", "Click where its arrow lands."])
