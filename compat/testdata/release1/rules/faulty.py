def moves(n):
    return [n / 2]
