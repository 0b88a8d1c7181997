"""Take 2, 3 or 5 marbles."""
takes = (2, 3, 5)

def moves(n):
    return [n - k for k in takes if k <= n]
