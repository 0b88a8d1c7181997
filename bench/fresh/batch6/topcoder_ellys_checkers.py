"""Step a checker one cell right, or jump it three cells right over two checkers, onto an empty cell. On the last cell it vanishes."""
def start(s: str):
    assert s and set(s) <= set('o.')
    return s[:-1] + '.'

def moves(s):
    for i in range(len(s)):
        for old, new in (('o.', '.o'), ('ooo.', '.ooo')):
            if s[i:i + len(old)] == old:
                t = s[:i] + new + s[i + len(old):]
                yield t[:-1] + '.'
