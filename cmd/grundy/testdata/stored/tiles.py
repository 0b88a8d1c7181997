"""Lay a tile on two neighbouring free cells of a row of ten."""
def start():
    return 0

def moves(taken):
    return [taken | 3 << cell for cell in range(9) if not taken & 3 << cell]
