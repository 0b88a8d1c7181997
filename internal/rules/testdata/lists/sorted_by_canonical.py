# gets lists: win over 28 positions
def start():
    return [4, 2, 3]

def canonical(heaps):
    heaps.sort()
    return heaps

def moves(heaps):
    for i, heap in enumerate(heaps):
        for smaller in range(heap):
            yield heaps[:i] + [smaller] + heaps[i + 1:]
