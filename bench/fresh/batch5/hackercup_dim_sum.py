"""A cart starts at (1, 1). Alice pushes it 1 to a rows down, Bob 1 to b columns right. Who cannot push skips the turn.
Whoever brings it to (rows, cols) wins."""
def start(rows, cols, a, b):
    assert rows >= 2 and cols >= 2 and a >= 1 and b >= 1
    return rows - 1, cols - 1, a, b

def moves(mine, other, a, b):
    if mine == 0 and other > 0:
        yield other, 0, b, a
    for x in range(1, min(mine, a) + 1):
        yield other, mine - x, b, a
