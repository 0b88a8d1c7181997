# gets lists: win over 752 positions
def start():
    return set(range(1, 10)), frozenset()

def moves(left, banned):
    for n in sorted(left):
        rest = left.copy()
        rest.remove(n)
        rest.discard(2 * n)
        if n not in banned:
            yield rest, frozenset([n + 1])
