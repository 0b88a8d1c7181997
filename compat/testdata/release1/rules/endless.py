def moves(n):
    return [n + 1]
