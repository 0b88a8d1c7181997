"""The picker takes one pile of a row, and scores it. The cutter discards everything on one side of the gap.

Position: the piles. The picker moves first.
Example: grundy solve pick-and-cut 3 5 1 4 7
"""
from grundy import Move, Player, Row, draws_board

scoring = True

def start(*piles):
    assert piles, "there must be a pile"
    return [pile + 0 for pile in piles], None

def move(piles, gap, choice):
    if gap is None:
        assert 1 <= choice <= len(piles), f"the piles are 1 to {len(piles)}"
        return Move((piles, choice - 1), label=f"take pile {choice}", points=piles[choice - 1])
    assert choice in (1, 2), "discard the left or the right"
    if choice == 1:
        return Move((piles[gap + 1:], None), label="discard the left")
    return Move((piles[:gap], None), label="discard the right")

def moves(piles, gap):
    for choice in range(1, (len(piles) if gap is None else 2) + 1):
        yield move(piles, gap, choice)

def show(piles, gap):
    row = ["_" if i == gap else str(pile) for i, pile in enumerate(piles[:25])] + ["..."] * (len(piles) > 25)
    return f"{'  '.join(row)}   ({'picker' if gap is None else 'cutter'} to move)"

@draws_board
def draw(piles, gap):
    players = [Player("Picker", "pick as much as you can"), Player("Cutter", "leave the picker as little as you can")]
    return Row(["." if i == gap else pile for i, pile in enumerate(piles)], names="pile", players=players,
               turn=gap is not None, clicks=None if gap is None else {}, asks="Click a pile to take it.")
