"""A sheet is b broad and d deep. Harry, who starts, cuts a piece into two of smaller depth, and Vicky into two of smaller breadth."""
def start(b, d):
    assert b >= 1 and d >= 1
    return ((b, d),), True

def moves(pieces, harry):
    for i, (b, d) in enumerate(pieces):
        rest = pieces[:i] + pieces[i + 1:]
        if harry:
            for x in range(1, d // 2 + 1):
                yield tuple(sorted(rest + ((b, x), (b, d - x)))), False
        else:
            for x in range(1, b // 2 + 1):
                yield tuple(sorted(rest + ((x, d), (b - x, d)))), True
