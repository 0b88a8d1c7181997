"""Alice removes a substring of even length, perhaps empty, and Bob one of odd length. A letter scores its place in the alphabet."""
from grundy import Move
scoring = True

def start(s: str):
    assert s.isalpha() and s.islower()
    return s, 0

def moves(s, turn):
    if s:
        for n in range(turn, len(s) + 1, 2):
            for i in range(len(s) - n + 1):
                yield Move((s[:i] + s[i + n:], 1 - turn), points=sum(ord(c) - ord('a') + 1 for c in s[i:i + n]))
