"""A coin starts at the top right of an n by m board. Move it one cell left, down, or diagonally left and down."""
def start(n, m):
    assert n >= 1 and m >= 1
    return n, 1, m

def moves(n, row, col):
    for y, x in ((row, col - 1), (row + 1, col), (row + 1, col - 1)):
        if y <= n and x >= 1:
            yield n, y, x
