"""Tip a die on to a side face, and add the new top to the total. Whoever must pass the limit loses.

Position: the limit, and the face on top, which is also the total so far.
Example: grundy solve die-tipping 31 4
"""
from grundy import Move, Row, draws_board

def start(limit, top):
    assert 1 <= top <= min(6, limit), "the top face is 1 to 6, and within the limit"
    return limit - top, top

def moves(room, top):
    for face in range(1, 7):
        if face not in (top, 7 - top) and face <= room:
            yield Move((room - face, face), label=f"tip to {face}")

def show(room, top, *, limit=None):
    pips = {1: "    o    ", 2: "o       o", 3: "o   o   o", 4: "o o   o o", 5: "o o o o o", 6: "o oo oo o"}[top]
    total = f"{room} to go" if limit is None else f"total {limit - room}, limit {limit}"
    rows = [" ".join(pips[i:i + 3]) for i in (0, 3, 6)]
    return f"[{rows[0]}]\n[{rows[1]}]  {total}\n[{rows[2]}]"

@draws_board
def draw(room, top, *, limit=None):
    total = f"There are {room} to go." if limit is None else f"The total is {limit - room}, and the limit {limit}."
    sides = ["top" if face == top else "under" if face == 7 - top else "side" for face in range(1, 7)]
    return Row(range(1, 7), names=sides, note=total, asks="Click a side face, to tip it to the top.",
               clicks={f"tip to {face}": face - 1 for face in range(1, 7)})
