"""Subtract a multiple of the smaller of two numbers from the larger. Whoever makes one of them 0 wins.

Position: the two numbers.
Example: grundy solve euclid 34 12
"""
from grundy import Heaps, Move, draws_board

def start(a, b):
    assert min(a, b) >= 0, "the numbers cannot be negative"
    return a, b

def move(a, b, amount):
    assert 0 < min(a, b) <= amount <= max(a, b) and amount % min(a, b) == 0, f"subtract a multiple of {min(a, b)}, up to {max(a, b)}"
    return Move((a - amount, b) if a > b else (a, b - amount), label=f"subtract {amount}")

def moves(a, b):
    if a and b:
        for times in range(1, max(a, b) // min(a, b) + 1):
            yield move(a, b, times * min(a, b))

def show(a, b):
    return f"the numbers are {a} and {b}"

@draws_board
def draw(a, b):
    return Heaps((a, b), names=("a", "b"))
