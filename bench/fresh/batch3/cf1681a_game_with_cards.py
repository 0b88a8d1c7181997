"""Each player has a hand. Play a card greater than the one that was played last."""
def start(a: list[int], b: list[int]):
    assert a and b and min(a + b) >= 1
    return a, b, 0

def moves(mine, other, last):
    for i, x in enumerate(mine):
        if x > last:
            yield other, mine[:i] + mine[i + 1:], x
