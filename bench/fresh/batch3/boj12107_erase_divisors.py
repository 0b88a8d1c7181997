"""The numbers 1 to n are on a board. Erase one along with all of its divisors. Whoever erases the last number loses."""
misere = True

def start(n):
    assert n >= 1
    return tuple(range(1, n + 1))

def moves(board):
    for x in board:
        yield [d for d in board if x % d != 0]
