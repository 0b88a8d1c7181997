"""Step towards a corner of a box, along one axis. Some cells are dead ends."""
pause = False  # whether the player may stay put in a few cells, which makes draws
deep = 0       # the moves at this distance from the corner take 200 nested calls

def nested(depth, value):
    return nested(depth - 1, value) if depth else value

def moves(x, y, z):
    steps = [(x - 1, y, z), (x, y - 1, z), (x, y, z - 1)]
    if x % 16 == 5 and y % 16 == 6:
        steps = []
    if pause and (x, y) == (5, 6) and z > 9:
        steps.append((x, y, z))
    if x + y + z == deep:
        steps = nested(200, steps)
    return [step for step in steps if min(step) >= 0]
