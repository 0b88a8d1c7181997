"""Delete one or more equal characters in a row, and score a point for each 1 among them."""
from grundy import Move
scoring = True

def start(s: str):
    assert set(s) <= set('01')
    return s

def moves(s):
    for i in range(len(s)):
        j = i
        while j < len(s) and s[j] == s[i]:
            j += 1
            yield Move(s[:i] + s[j:], points=s[i:j].count('1'))
