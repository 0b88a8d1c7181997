# gets lists: loss over 31 positions
def start():
    return {"hand": [1, 2, 3, 4], "last": (0, 0)}

def moves(game):
    for card in game["hand"]:
        if game["last"] != (card - 1, 1):
            hand = game["hand"].copy()
            hand.remove(card)
            yield {"hand": hand, "last": (card, card % 2)}
