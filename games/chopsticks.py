"""Tap a live hand to add your fingers to it, and five or more kills it. Or share your own fingers anew.
Whoever has no live hand loses.

Position: none, or the fingers on the two hands of the player to move, and then on the opponent's.
Example: grundy solve chopsticks 1 1 1 1
"""
from grundy import Move, Pits, Player, draws_board

def start(a=1, b=1, c=1, d=1):
    assert 0 <= min(a, b, c, d) and max(a, b, c, d) <= 4, "a hand shows 0 to 4 fingers"
    return a, b, c, d

def canonical(a, b, c, d):
    return min(a, b), max(a, b), min(c, d), max(c, d)

def tapped(hand, by):
    return hand + by if hand + by < 5 else 0

def moves(a, b, c, d):
    for mine in sorted({a, b} - {0}):
        if c:
            yield Move((tapped(c, mine), d, a, b), label=f"tap {c} with {mine}")
        if d and d != c:
            yield Move((c, tapped(d, mine), a, b), label=f"tap {d} with {mine}")
    for left in range(5):
        right = a + b - left
        if left <= right < 5 and left != min(a, b):
            yield Move((c, d, left, right), label=f"share as {left} and {right}")

def show(a, b, c, d):
    hand = lambda fingers: f"{'|' * fingers or 'x':5}"
    return f"opponent  {hand(c)} {hand(d)}\nto move   {hand(a)} {hand(b)}"

@draws_board
def draw(a, b, c, d):
    goal = "leave your opponent no live hand"
    return Pits((a, b), (c, d), names="hand", stores=False, players=[Player("", goal)] * 2,
                asks="Click a hand to tap.")
