"""A chip is on place i of a permutation. Move it to a smaller element on its left. Whoever cannot move wins."""
from grundy import Permutation
misere = True

def start(p: Permutation, i: int):
    assert 1 <= i <= len(p)
    return p, i - 1

def moves(p, i):
    for j in range(i):
        if p[j] < p[i]:
            yield p, j
