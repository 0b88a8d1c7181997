"""Rearrange the letters into a word that has not been seen yet, or remove one letter."""
from math import factorial

def start(s: str):
    return ''.join(sorted(s)), 1

def moves(s, seen):
    words = factorial(len(s))
    for c in set(s):
        words //= factorial(s.count(c))
    if seen < words:
        yield s, seen + 1
    for i in range(len(s)):
        yield s[:i] + s[i + 1:], 1
