# gets lists: win over 60 positions
def start():
    return [3, 4, 2]

def moves(heaps):
    for i in range(len(heaps)):
        for take in (1, 2):
            if take <= heaps[i]:
                new = heaps.copy()
                new[i] -= take
                yield new
