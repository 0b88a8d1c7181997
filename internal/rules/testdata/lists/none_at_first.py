# gets lists: win over 52 positions
def start():
    return None, 7

def moves(taken, n):
    for k in (1, 2, 3):
        if k <= n and taken is None:
            yield [k], n - k
        elif k <= n and taken.count(k) < 2:
            yield taken + [k], n - k
