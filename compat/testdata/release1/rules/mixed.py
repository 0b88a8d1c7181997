"""A position with an item of every type. Each move halves the number."""

def start(n):
    return n, True, None, "é", ((1, 2), ()), {3, 1}

def moves(n, flag, nothing, text, pairs, members):
    if n:
        yield [n // 2, not flag, nothing, text, pairs, members]
