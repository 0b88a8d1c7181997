"""Erase one digit so that the digits left add up to a multiple of 3. Whoever cannot move loses (UVa 11489).

Position: the digits.
Example: grundy solve integer-game 1234569
"""
from grundy import Move, Row, draws_board

def start(digits: str):
    assert digits.strip("0123456789") == "", "give digits alone"
    return digits

def move(digits, place):
    assert 1 <= place <= len(digits), f"the places are 1 to {len(digits)}"
    rest = digits[:place - 1] + digits[place:]
    assert sum(map(int, rest)) % 3 == 0, "the digits left must add up to a multiple of 3"
    return Move(rest, label=f"erase place {place}")

def moves(digits: str):
    total = sum(map(int, digits))
    for place, digit in enumerate(digits, 1):
        if (total - int(digit)) % 3 == 0:
            yield move(digits, place)

def show(digits):
    return f"{' '.join(digits[:35])}{' ...' * (len(digits) > 35)} (sum {sum(map(int, digits))})"

@draws_board
def draw(digits):
    return Row(digits, note=f"The digits add up to {sum(map(int, digits))}.", asks="Click a digit to erase it.")
