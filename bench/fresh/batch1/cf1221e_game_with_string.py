"""Alice turns a dots in a row into X, Bob b dots in a row, with a > b."""
def start(a: int, b: int, s: str):
    assert a > b >= 1
    assert set(s) <= set('.X')
    return a, b, s

def moves(a, b, s):
    for i in range(len(s) - a + 1):
        if s[i:i + a] == '.' * a:
            yield b, a, s[:i] + 'X' * a + s[i + a:]
