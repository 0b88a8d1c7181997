"""Multiply a product, at first 1, by 2 to 9. Whoever brings it to the target or beyond wins (UVa 847).

Position: the target. With --set strict=True the product must pass it.
Example: grundy solve multiplication 162
"""
from grundy import Move, Row, draws_board

strict = False

def start(target):
    assert target >= 1, "the target is 1 or more"
    return 1, target

def moves(p, target):
    if p < target + strict:
        for k in range(2, 10):
            yield Move((p * k, target), label=f"multiply by {k}")

def show(p, target):
    return f"product {p}, target {target}"

@draws_board
def draw(p, target):
    factors = range(2, 10) if p < target + strict else []
    return Row([p] + [p * k for k in factors], names=["now"] + [f"× {k}" for k in factors],
               note=f"The target is {target}.", asks="Click the next product.",
               clicks={f"multiply by {k}": k - 1 for k in factors})
