# gets lists: loss over 63 positions
from grundy import LOSS

def start():
    return [["."] * 3, ["."] * 3]

def result(board):
    if any(row == ["X"] * 3 for row in board):
        return LOSS

def moves(board):
    for r in range(2):
        for c in range(3):
            if board[r][c] == ".":
                new = [list(row) for row in board]
                new[r][c] = "X"
                yield new
