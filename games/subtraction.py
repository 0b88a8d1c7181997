"""Take one of the allowed amounts from a heap. Whoever cannot move loses.

Position: the stones in the heap. --set takes=1,3,4 changes the amounts.
Example: grundy solve subtraction 100
"""
from grundy import Heaps, Move, draws_board

takes = (2, 3, 5)

def start(n):
    assert n >= 0, "a heap cannot be negative"
    return n

def moves(n):
    for take in takes:
        if take <= n:
            yield Move(n - take, label=f"take {take}")

def show(n):
    return f"{'o' * n if n <= 60 else 'ooo...o'} ({n})"

@draws_board
def draw(n):
    return Heaps(n, note="A move takes one of these: " + ", ".join(map(str, takes)) + ".")
