"""Set k cards in a row all to 0 or all to 1. If all cards are alike after your move, you win."""
from grundy import LOSS

def start(k: int, s: str):
    assert 1 <= k <= len(s) and set(s) <= set('01')
    return k, s, False

def result(k, s, moved):
    if moved and len(set(s)) == 1:
        return LOSS

def moves(k, s, moved):
    for i in range(len(s) - k + 1):
        for c in '01':
            yield k, s[:i] + c * k + s[i + k:], True
