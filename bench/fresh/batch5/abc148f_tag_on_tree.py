"""Takahashi at u, who starts, and Aoki at v each must step to a neighbour, until they meet. Takahashi scores Aoki's steps.
(Play is cut off after n of them.)"""
from grundy import Move, Tree
scoring = True

def start(edges: Tree, u: int, v: int):
    n = len(edges) + 1
    assert 1 <= u <= n and 1 <= v <= n and u != v
    return edges, u, v, 0

def moves(edges, me, other, done):
    if me != other and done < 2 * (len(edges) + 1):
        for a, b in edges:
            if me in (a, b):
                yield Move((edges, other, a + b - me, done + 1), points=-(done % 2))
