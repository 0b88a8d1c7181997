"""Take one, or divide by three and round down."""

def moves(n):
    return [n - 1, n // 3] if n else []
