"""Pay 1 to turn a 0 into a 1, or reverse for free a string that is no palindrome and was not just reversed.
Whoever pays less wins (Codeforces 1527B2).

Position: a string of 0s and 1s.
Example: grundy solve palindrome 1010
"""
from grundy import Move, Row, draws_board

scoring = True

def start(s: str):
    assert s.strip("01") == "", "give 0s and 1s alone"
    return s, False

def moves(s: str, just_reversed):
    for i, c in enumerate(s):
        if c == "0":
            yield Move((s[:i] + "1" + s[i + 1:], False), label=f"pay for place {i + 1}", points=-1)
    if not just_reversed and s != s[::-1]:
        yield Move((s[::-1], True), label="reverse")

def show(s, just_reversed):
    return (s if len(s) <= 70 else s[:33] + "..." + s[-33:]) + " (just reversed)" * just_reversed

@draws_board
def draw(s, just_reversed):
    return Row(s, note="It has just been reversed." * just_reversed, asks="Click a 0, and pay 1 to make it a 1.")
