"""Alice sets one letter of either string, Bob reverses either string. It ends when they are equal. Every move costs Alice a point.
(Play is cut off after more moves than she can need.)"""
from grundy import Move
scoring = True

def start(s: str, t: str):
    assert len(s) == len(t)
    return s, t, 0

def moves(s, t, done):
    if s == t or done > 2 * len(s):
        return
    if done % 2:
        yield Move((s[::-1], t, done + 1), points=1)
        yield Move((s, t[::-1], done + 1), points=1)
        return
    for i in range(len(s)):
        for c in sorted(set(s + t)):
            yield Move((s[:i] + c + s[i + 1:], t, done + 1), points=-1)
            yield Move((s, t[:i] + c + t[i + 1:], done + 1), points=-1)
