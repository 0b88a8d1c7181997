"""Move one of your stones on to an enemy stone beside, above or below it, and remove that. Left has X, and Right O.
Whoever cannot move loses.

Position: each row of the board, as X, O and dots. A | may join them.
Example: grundy solve clobber XOX OXO
"""
from grundy import Move, Player, Row, Squares, Sum, draws_board

def start(*rows: str):
    board = "|".join(rows).upper()
    assert board.strip("|") and board.strip("XO.|") == "", "give the rows as X, O and dots"
    assert all(len(row) == stride_of(board) - 1 <= 26 for row in board.split("|")), "give rows of one length, up to 26"
    return board

def stride_of(board):
    # How far apart two squares of a column are. The | between rows keeps a step from going round the edge.
    return (board + "|").index("|") + 1

def name(board, square):
    row, column = divmod(square, stride_of(board))
    return chr(97 + column) + str(row + 1)

def parts(board):
    # A single row falls apart at its gaps. A piece of one colour has no move left.
    if "|" in board:
        return [board]
    return [piece for piece in board.split(".") if "X" in piece and "O" in piece]

def clobber(board, mine, theirs):
    stride = stride_of(board)
    for i in range(len(board)):
        if board[i] == mine:
            for j in (i - stride, i - 1, i + 1, i + stride):
                if 0 <= j < len(board) and board[j] == theirs:
                    lifted = board[:i] + "." + board[i + 1:]
                    after = lifted[:j] + mine + lifted[j + 1:]
                    yield Move(Sum(*parts(after)), label=name(board, i) + "-" + name(board, j))

def left(board: str):
    return clobber(board, "X", "O")

def right(board: str):
    return clobber(board, "O", "X")

def show(board):
    rows = board.split("|")
    lines = [f"{r + 1:2} " + " ".join(row) for r, row in enumerate(rows)]
    return "\n".join(["   " + " ".join(chr(97 + c) for c in range(len(rows[0])))] + lines)

@draws_board
def draw(board):
    players = [Player("Left", pieces="X"), Player("Right", pieces="O")]
    asks = ["Click one of your stones.", "Click the enemy stone that it takes."]
    if "|" in board:
        return Squares(board.split("|"), players=players, asks=asks)
    return Row(board, names=[name(board, i) for i in range(len(board))], players=players, asks=asks)
