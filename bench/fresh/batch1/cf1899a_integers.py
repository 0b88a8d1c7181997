"""Add or subtract 1. Vanya wins if the number is divisible by 3 after a move of his; after 10 moves Vova wins."""
from grundy import WIN, LOSS

def start(n):
    assert n >= 1
    return n, 0

def result(n, played):
    if played % 2 == 1 and n % 3 == 0:
        return LOSS
    if played == 10:
        return LOSS

def moves(n, played):
    yield n + 1, played + 1
    yield n - 1, played + 1
