"""Of n stones in a row the m-th is white. Reverse k neighbouring stones that include it. Whoever brings it to goal wins."""
def start(n, m, k, goal):
    assert 1 <= m <= n and 1 <= k <= n and 1 <= goal <= n and m != goal
    return n, m, k, goal

def moves(n, m, k, goal):
    if m != goal:
        for lo in range(1, n - k + 2):
            hi = lo + k - 1
            if lo <= m <= hi:
                yield n, lo + hi - m, k, goal
