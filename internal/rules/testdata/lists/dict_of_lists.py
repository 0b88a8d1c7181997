# gets lists: loss over 18 positions
def start():
    return {"left": [1, 2, 3], "right": [2, 2]}

def moves(hands):
    for side in ("left", "right"):
        if hands[side] != []:
            card = hands[side].pop()
            yield {name: cards[:] for name, cards in hands.items()}
            yield {"left": hands["right"] + [], "right": hands["left"][card - 1:]}
            hands[side].append(card)
