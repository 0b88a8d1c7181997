"""n horizontal and m vertical sticks cross. Pick a crossing and remove both of its sticks."""
def start(n, m):
    assert n >= 1 and m >= 1
    return frozenset(range(n)), frozenset(range(m))

def moves(rows, cols):
    for i in sorted(rows):
        for j in sorted(cols):
            yield rows - {i}, cols - {j}
