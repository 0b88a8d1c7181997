"""In round i the player x[i] (A or T) appends 0 or s[i] to a number. T wins if it ends as a multiple of 7, otherwise A."""
from grundy import Move, WIN, LOSS

def start(s: str, x: str):
    assert len(s) == len(x) >= 1
    assert s.isdigit() and set(x) <= set('AT')
    return s, x, 0, x[0]

def result(s, x, value, who):
    if not s:
        return WIN if (value % 7 == 0) == (who == 'T') else LOSS

def moves(s, x, value, who):
    nxt = x[1] if len(x) > 1 else who
    for d in (0, int(s[0])):
        yield Move((s[1:], x[1:], value * 10 + d, nxt), again=nxt == who)
