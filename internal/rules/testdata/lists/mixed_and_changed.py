# gets lists: win over 125 positions
import copy

def start():
    return [[[0]*4 for _ in range(3)], "X"]

def moves(state):
    board = state[0]
    for r in range(3):
        for c in range(3):
            if board[r][c] == 0 and board[r][c+1] == 0:
                n = copy.deepcopy(state); b = n[0]; n[1] = "O" if state[1] == "X" else "X"
                b[r][c] = b[r][c+1] = 1
                yield n
