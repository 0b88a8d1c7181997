"""Chocolate bars are x by y. Alice cuts a bar into two across x, Bob across y, at whole numbers."""
def start(bars: list[tuple[int, int]]):
    assert all(x >= 1 and y >= 1 for x, y in bars)
    return sorted(bars), 0

def moves(bars, turn):
    for i, (x, y) in enumerate(bars):
        rest = bars[:i] + bars[i + 1:]
        if turn == 0:
            for k in range(1, x // 2 + 1):
                yield sorted(rest + ((k, y), (x - k, y))), 1
        else:
            for k in range(1, y // 2 + 1):
                yield sorted(rest + ((x, k), (x, y - k))), 0
