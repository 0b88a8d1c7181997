"""Turn a coin from heads to tails, and, if you like, turn over one more coin to its left. Whoever cannot move loses.

Position: the row of coins, as H and T.
Example: grundy solve turning-turtles THHTHTH
"""
from grundy import Move, Row, draws_board

def start(coins: str):
    assert coins.upper().strip("HT") == "", "give H and T alone"
    return coins.upper()

def turn(coins, i):
    return coins[:i - 1] + ("T" if coins[i - 1] == "H" else "H") + coins[i:]

def move(coins, head, other):
    assert 0 <= other < head <= len(coins) and coins[head - 1] == "H", "turn a head, and at most one coin to its left"
    if other == 0:
        return Move(turn(coins, head), label=f"turn {head}")
    return Move(turn(turn(coins, head), other), label=f"turn {head} and {other}")

def moves(coins: str):
    for head, coin in enumerate(coins, 1):
        if coin == "H":
            for other in range(head):
                yield move(coins, head, other)

def show(coins):
    return "".join(f"{coin:>3}" for coin in coins[:25]) + "\n" + "".join(f"{i + 1:3}" for i in range(len(coins[:25])))

@draws_board
def draw(coins):
    return Row(coins, names="coin", asks=["Click a head.", "Click another coin, to turn that too."])
