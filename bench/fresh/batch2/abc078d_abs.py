"""X holds z and Y holds w. Draw one or more cards from the deck and hold only the last. When the deck is empty,
X gets the absolute difference of the two cards held."""
scoring = True

def start(z, w, a: list[int]):
    assert len(a) >= 1
    return z, w, a, 1

def result(mine, other, a, sign):
    if not a:
        return sign * abs(mine - other)

def moves(mine, other, a, sign):
    for i in range(len(a)):
        yield other, a[i], a[i + 1:], -sign
