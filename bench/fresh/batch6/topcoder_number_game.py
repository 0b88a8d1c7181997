"""Each player has a number with no digit 0, and either reverses it or divides it by 10. The first player wins if the two
are ever equal, and loses if the moves run out (1000 in the statement, fewer here)."""
from grundy import WIN, LOSS

def start(a, b):
    assert a != b and a >= 1 and b >= 1 and '0' not in str(a) + str(b)
    return a, b, 4 * len(str(a)) + 10

def result(mine, other, left):
    if mine == other:
        return WIN if left % 2 == 0 else LOSS
    if left == 0:
        return LOSS

def moves(mine, other, left):
    yield other, mine // 10, left - 1
    yield other, int(str(mine)[::-1]), left - 1
