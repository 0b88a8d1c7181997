"""The substring starts as the letter s[k]. Extend it on either side or both, so that it becomes lexicographically smaller."""
def start(s: str, k: int):
    assert 0 <= k < len(s)
    return s, k, k

def moves(s, l, r):
    for i in range(l + 1):
        for j in range(r, len(s)):
            if s[i:j + 1] < s[l:r + 1]:
                yield s, i, j
