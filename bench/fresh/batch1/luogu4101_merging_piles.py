"""There are n piles of one stone. Merge two piles into one of at most m stones."""
def start(n, m):
    assert n >= 1 and m >= 1
    return (1,) * n, m

def moves(piles, m):
    for j in range(len(piles)):
        for i in range(j):
            if piles[i] + piles[j] <= m:
                yield sorted(piles[:i] + piles[i + 1:j] + piles[j + 1:] + (piles[i] + piles[j],)), m
