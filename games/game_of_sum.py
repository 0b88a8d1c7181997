"""Take one or more numbers from one end of a row, and score their sum (UVa 10891).

Position: the numbers in the row.
Example: grundy solve game-of-sum 4 -10 -20 7
"""
from grundy import Move, Row, draws_board

scoring = True

def start(*row):
    assert row, "there must be a number"
    return [number + 0 for number in row]

def move(row, left, right):
    assert min(left, right) == 0 and 1 <= left + right <= len(row), f"take 1 to {len(row)} numbers, from one end"
    rest = row[left:len(row) - right]
    return Move(rest, label=f"take {left} left and {right} right", points=sum(row) - sum(rest))

def moves(*row):
    for k in range(1, len(row) + 1):
        yield move(row, k, 0)
    for k in range(1, len(row)):
        yield move(row, 0, k)

def show(*row):
    return "  ".join(map(str, row if len(row) <= 20 else row[:10] + ("...",) + row[-10:]))

@draws_board
def draw(*row):
    return Row(row, asks="Click a number to take it, with all between it and an end.")
