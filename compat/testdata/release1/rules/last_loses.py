"""Take up to `most`. Whoever takes the last one loses."""
misere = True
most = 3
takes = range(1, most + 1)

def moves(n):
    return [n - k for k in takes if k <= n]
