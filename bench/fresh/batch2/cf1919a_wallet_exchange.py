"""Swap wallets with the opponent or not, then take one coin out of the wallet that you hold."""
def start(a, b):
    assert a >= 1 and b >= 1
    return a, b

def moves(mine, other):
    if mine > 0:
        yield other, mine - 1
    if other > 0:
        yield mine, other - 1
