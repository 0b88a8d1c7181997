# gets lists: win over 260 positions
IS_PRIME = bytearray([1]) * 40
IS_PRIME[:2] = bytes(2)
for p in range(2, 7):
    IS_PRIME[p * p::p] = bytes(len(range(p * p, 40, p)))

def start():
    return [20, 13]

def moves(heaps):
    for i in range(2):
        for take in range(heaps[i] + 1):
            if IS_PRIME[take]:
                yield heaps[:i] + [heaps[i] - take] + heaps[i + 1:]
