# gets lists: win over 72 positions
def start():
    return [1, [2, [1, 1]], 2]

def smaller(node):
    if isinstance(node, list):
        for i, child in enumerate(node):
            for less in smaller(child):
                yield [less if j == i else other for j, other in enumerate(node)]
    elif type(node) is int and node > 0:
        yield node - 1

def moves(tree):
    return list(smaller(tree))
