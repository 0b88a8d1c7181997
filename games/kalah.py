"""Sow the seeds of one of your pits. Ending in your store moves again. Ending in an empty pit of yours captures the seeds
opposite. When a side is empty, each keeps their own, and the larger store wins.

Position: the pits on a side, and the seeds in each.
Example: grundy solve kalah 3 3
"""
from grundy import Move, Pits, draws_board

scoring = True

def start(pits, seeds):
    assert 1 <= pits <= 20 and seeds >= 0, "a side has 1 to 20 pits, and seeds cannot be negative"
    return (seeds,) * pits, (seeds,) * pits

def result(mine, theirs):
    if not any(mine) or not any(theirs):
        return sum(mine) - sum(theirs)

def moves(mine, theirs):
    n = len(mine)
    for pit in range(n):
        if not mine[pit]:
            continue
        ring = [*mine, 0, *theirs]
        hand, ring[pit], at = ring[pit], 0, pit
        while hand:
            at = (at + 1) % len(ring)
            ring[at] += 1
            hand -= 1
        if at < n and ring[at] == 1 and ring[2 * n - at]:
            ring[n] += 1 + ring[2 * n - at]
            ring[at] = ring[2 * n - at] = 0
        near, far = ring[:n], ring[n + 1:]
        yield Move((near, far) if at == n else (far, near), label=f"sow pit {pit + 1}", points=ring[n], again=at == n)

def show(mine, theirs):
    row = lambda pits: " ".join(f"({seeds:2})" for seeds in pits)
    numbers = " ".join(f"{pit + 1:3} " for pit in range(len(mine)))
    return f"opponent  {row(reversed(theirs))}\nto move   {row(mine)} -> store\npit       {numbers.rstrip()}"

@draws_board
def draw(mine, theirs):
    return Pits(mine, theirs, asks="Click one of your pits, to sow its seeds.")
