"""A token is on cell at. Move it to a cell with a larger number, at a distance that is a multiple of the number it stands on."""
from grundy import Permutation

def start(p: Permutation, at: int):
    assert 1 <= at <= len(p)
    return p, at - 1

def moves(p, i):
    for j in range(len(p)):
        if p[j] > p[i] and abs(i - j) % p[i] == 0:
            yield p, j
