# gets lists: win over 27 positions
from enum import Flag

class Lamp(Flag):
    RED = 4
    GREEN = 1
    BLUE = 16
    AMBER = 32
    WARM = 36

def start():
    return [Lamp.WARM, ~Lamp(0), Lamp.BLUE]

def moves(rooms):
    for i, lit in enumerate(rooms):
        for off in (Lamp.RED, Lamp.GREEN, Lamp.BLUE | Lamp.GREEN, Lamp.WARM):
            if off in lit or lit & off and lit.value > 40:
                after = rooms.copy()
                after[i] = lit ^ off if off in lit else lit & ~off
                yield after
