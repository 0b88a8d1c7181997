"""Pick a colour that both players have; discard one marble of it, and the opponent discards all of his.
The score is the difference of the marbles left."""
scoring = True

def start(a: list[int], b: list[int]):
    assert len(a) == len(b)
    assert all(x >= 1 for x in a + b)
    return a, b

def result(a, b):
    if not any(x and y for x, y in zip(a, b)):
        return sum(a) - sum(b)

def moves(a, b):
    for i in range(len(a)):
        if a[i] and b[i]:
            yield b[:i] + (0,) + b[i + 1:], a[:i] + (a[i] - 1,) + a[i + 1:]
