# gets lists: win over 27 positions
def start():
    return [[0, 0, 0], [0, 0, 0], [0, 0, 0]]

def moves(board):
    for r in range(3):
        for c in range(2):
            if board[r][c] == 0 and board[r][c + 1] == 0:
                board[r][c] = board[r][c + 1] = 1
                yield [row[:] for row in board]
                board[r][c] = board[r][c + 1] = 0
