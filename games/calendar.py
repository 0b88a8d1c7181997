"""Move to the next day, or to the same day of the next month. Whoever reaches the last date wins (HDU 1079).

Position: a date, as 2001 11 3, 2001-11-03 or 2001/11/3. --set last=2030,1,1 changes the last date.
Example: grundy solve calendar 2001-10-03
"""
from grundy import Move, Row, draws_board

last = (2001, 11, 4)

def days_in(y, m):
    leap = y % 4 == 0 and (y % 100 != 0 or y % 400 == 0)
    return (31, 28 + leap, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31)[m - 1]

def start(y, m, d):
    assert y >= 1 and 1 <= m <= 12, "the year comes first, and the months are 1 to 12"
    assert 1 <= d <= days_in(y, m), f"that month has {days_in(y, m)} days"
    assert (y, m, d) <= tuple(last), f"the last date is {show(*last)}"
    return y, m, d

def moves(y, m, d):
    ny, nm = (y + 1, 1) if m == 12 else (y, m + 1)
    tomorrow = (y, m, d + 1) if d < days_in(y, m) else (ny, nm, 1)
    if tomorrow <= tuple(last):
        yield Move(tomorrow, label="next day")
    if d <= days_in(ny, nm) and (ny, nm, d) <= tuple(last):
        yield Move((ny, nm, d), label="next month")

def show(y, m, d):
    return f"{d} {'Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec'.split()[m - 1]} {y}"

@draws_board
def draw(y, m, d):
    ahead = list(moves(y, m, d))
    dates = [show(y, m, d)] + [show(*move.to) for move in ahead]
    return Row(dates, names=["today"] + [move.label for move in ahead], note=f"The last date is {show(*last)}.",
               asks="Click the date to move to.")
