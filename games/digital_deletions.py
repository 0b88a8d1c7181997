"""Lower one digit, or erase a zero together with everything to its right. Whoever erases the last digit wins (HDU 1404).

Position: the digits.
Example: grundy solve digital-deletions 20314
"""
from grundy import Move, Row, draws_board

def start(s: str):
    assert s.strip("0123456789") == "", "give digits alone"
    return s

def moves(s: str):
    for i, c in enumerate(s):
        if c == "0":
            yield Move(s[:i], label=f"erase from place {i + 1}")
        for d in range(int(c)):
            yield Move(s[:i] + str(d) + s[i + 1:], label=f"lower place {i + 1} to {d}")

def show(s):
    return " ".join(s)

@draws_board
def draw(s):
    return Row(s, asks="Click a digit to lower it, or a zero to erase it.")
