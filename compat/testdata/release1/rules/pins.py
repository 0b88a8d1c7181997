"""Kayles: knock down one pin, or two neighbours."""
from grundy import Move, Sum

def moves(n):
    for down in (1, 2):
        for left in range((n - down) // 2 + 1):
            yield Move(Sum(left, n - down - left), label=f"knock down {down}")
