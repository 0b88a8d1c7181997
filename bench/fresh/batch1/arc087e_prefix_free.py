"""Add a binary string of length 1 to L to the set, so that no string of the set is a prefix of another."""
from itertools import product

def clash(u, v):
    return u.startswith(v) or v.startswith(u)

def start(L: int, words: list[str]):
    assert words and all(1 <= len(w) <= L and set(w) <= set('01') for w in words)
    assert not any(clash(u, v) for i, u in enumerate(words) for v in words[:i])
    return L, sorted(words)

def moves(L, words):
    for n in range(1, L + 1):
        for bits in product('01', repeat=n):
            w = ''.join(bits)
            if not any(clash(w, v) for v in words):
                yield L, sorted([*words, w])
