"""0 is a free cell and 1 a blocked one. On your first turn enter any free cell, and later step to a free neighbour.
Each cell entered becomes blocked."""
def start(s: str):
    assert len(s) >= 2 and set(s) <= set('01') and s[0] == s[-1] == '1'
    return s, None, None

def moves(s, me, other):
    for i in range(len(s)) if me is None else (me - 1, me + 1):
        if s[i] == '0':
            yield s[:i] + '1' + s[i + 1:], other, i
