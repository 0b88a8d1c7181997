"""Replace a ? by a digit. Bicarp, who is second, wins if the two halves end with the same digit sum."""
from grundy import WIN, LOSS

def start(s: str):
    assert s and len(s) % 2 == 0 and s.count('?') % 2 == 0
    assert set(s) <= set('0123456789?')
    return s

def result(s):
    if '?' not in s:
        h = len(s) // 2
        return LOSS if sum(map(int, s[:h])) == sum(map(int, s[h:])) else WIN

def moves(s):
    for i, c in enumerate(s):
        if c == '?':
            for d in '0123456789':
                yield s[:i] + d + s[i + 1:]
