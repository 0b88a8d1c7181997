"""Mark a free square. Three in a row wins, and a full board is a draw.

Position: none, or the nine squares, row by row, as X, O and dots. X moves first.
Example: grundy solve tictactoe X...O....
"""
from grundy import DRAW, LOSS, Move, Player, Squares, draws_board

LINES = [(0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6)]

def has_line(board, mark):
    return any(board[a] == board[b] == board[c] == mark for a, b, c in LINES)

def to_move(board):
    return "X" if board.count("X") == board.count("O") else "O"

def start(board: str = "........."):
    board = board.upper()
    assert len(board) == 9 and board.strip("XO.") == "", "give nine squares, each X, O or a dot"
    assert board.count("X") - board.count("O") in (0, 1), "the players take turns, X first"
    assert not has_line(board, to_move(board)), "the game was over before the last move"
    return board

def result(board):
    if has_line(board, "X") or has_line(board, "O"):
        return LOSS
    return DRAW if "." not in board else None

def moves(board: str):
    mark = to_move(board)
    for i, square in enumerate(board):
        if square == ".":
            yield Move(board[:i] + mark + board[i + 1:], label=f"{'abc'[i % 3]}{i // 3 + 1}")

def show(board):
    return "  a b c\n" + "\n".join(f"{r + 1} " + " ".join(board[3 * r:3 * r + 3]) for r in range(3))

@draws_board
def draw(board):
    players = [Player(mark, "make three in a row") for mark in "XO"]
    return Squares([board[:3], board[3:6], board[6:]], line=3, players=players, turn="XO".index(to_move(board)),
                   asks="Click a free square.")
