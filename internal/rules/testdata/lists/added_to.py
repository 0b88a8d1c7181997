# gets tuples: win over 20 positions
def start():
    return [1]

def moves(row):
    for n in (1, 2):
        longer = row
        longer += (n,)
        if sum(longer) < 7:
            yield list(longer)
