"""A piece starts at the top left. Takahashi moves it down or passes, Aoki moves it right or passes; # blocks.
Two passes in a row end the game. Takahashi scores a point for every turn that he takes."""
from grundy import Move, TextGrid
scoring = True

def start(g: TextGrid):
    assert g[0][0] == '.'
    assert all(c in '.#' for row in g for c in row)
    return g, 0, 0, 0, 0

def moves(g, x, y, turn, passes):
    if passes == 2:
        return
    yield Move((g, x, y, 1 - turn, passes + 1), points=1 - turn)
    nx, ny = (x + 1, y) if turn == 0 else (x, y + 1)
    if nx < len(g) and ny < len(g[0]) and g[nx][ny] != '#':
        yield Move((g, nx, ny, 1 - turn, 0), points=1 - turn)
