# gets lists: loss over 50 positions
def start():
    return [(0, 0)], (0, 0)

def moves(seen, at):
    for step in ((0, 1), (1, 0), (0, -1), (-1, 0)):
        to = (at[0] + step[0], at[1] + step[1])
        if 0 <= to[0] < 3 and 0 <= to[1] < 3 and to not in seen and at != (2, 2):
            yield sorted(seen + [to]), to
