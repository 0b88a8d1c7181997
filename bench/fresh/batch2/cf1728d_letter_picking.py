"""Take the first or last letter and put it in front of your own string. The smaller string wins: 1 for a win, 0 for a draw."""
scoring = True

def start(s: str):
    assert s and len(s) % 2 == 0
    return s, '', ''

def result(s, mine, other):
    if not s:
        return (mine < other) - (mine > other)

def moves(s, mine, other):
    yield s[1:], other, s[0] + mine
    yield s[:-1], other, s[-1] + mine
