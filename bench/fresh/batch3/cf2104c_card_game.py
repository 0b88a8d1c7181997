"""Card i belongs to s[i], A or B. The higher card wins, but card 1 beats card n. Alice plays a card, then Bob,
and the winner takes both. A player with no cards at the start of a round loses."""
from grundy import WIN, LOSS

def start(s: str):
    assert set(s) == {'A', 'B'}
    return s, None

def result(s, played):
    if 'A' not in s:
        return LOSS
    if 'B' not in s:
        return WIN

def beats(i, j, n):
    if {i, j} == {0, n - 1}:
        return i == 0
    return i > j

def moves(s, played):
    for i, c in enumerate(s):
        if played is None and c == 'A':
            yield s, i
        if played is not None and c == 'B':
            t = list(s)
            t[i] = t[played] = 'A' if beats(played, i, len(s)) else 'B'
            yield ''.join(t), None
