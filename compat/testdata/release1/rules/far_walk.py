"""Step towards a corner of a box, along one axis. One side of the box is far from 0."""
far = 2**70

def nested(depth, value):
    return nested(depth - 1, value) if depth else value

def start(side):
    return far + side, side, side

def moves(x, y, z):
    steps = [(x - 1, y, z), (x, y - 1, z), (x, y, z - 1)]
    if (x, y, z) == (far, 0, 0):
        steps = nested(200, steps)
    return [(x, y, z) for x, y, z in steps if min(x - far, y, z) >= 0]
