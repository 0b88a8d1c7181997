"""Cut an edge and keep one of the two parts, until one vertex is left. The first player wants its cost large, the second small."""
from grundy import Tree
scoring = True

def start(edges: Tree, cost: list[int]):
    assert edges and len(cost) == len(edges) + 1
    return edges, cost, frozenset(range(1, len(cost) + 1)), 1

def result(edges, cost, alive, sign):
    if len(alive) == 1:
        return sign * cost[min(alive) - 1]

def moves(edges, cost, alive, sign):
    inside = [e for e in edges if e[0] in alive and e[1] in alive]
    for cut in inside:
        part = {cut[0]}
        for _ in inside:
            for e in inside:
                if e != cut and (e[0] in part or e[1] in part):
                    part.update(e)
        yield edges, cost, frozenset(part), -sign
        yield edges, cost, alive - part, -sign
