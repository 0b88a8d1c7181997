"""Many layers of one small size, so that a solve by tasks is nearly all the cost of its rounds."""
length, width = 100, 2048

def start():
    return length, 0

def moves(left, place):
    if left:
        for turn in range(2):
            yield left - 1, (2 * place + turn) % width
