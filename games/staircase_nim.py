"""Move any number of coins from one step to the step below. Those that leave step 1 are gone. Whoever cannot move loses.

Position: the coins on each step, from the lowest.
Example: grundy solve staircase-nim 1 4 2 5
"""
from grundy import Heaps, Move, draws_board

def start(*steps):
    assert steps, "there must be a step"
    assert min(steps) >= 0, "the coins on a step cannot be negative"
    return steps

def move(steps, coins, i):
    assert 1 <= i <= len(steps), f"the steps are 1 to {len(steps)}"
    assert 1 <= coins <= steps[i - 1], f"step {i} has {steps[i - 1]}, and a move takes at least 1"
    after = list(steps)
    after[i - 1] -= coins
    if i > 1:
        after[i - 2] += coins
    return Move(after, label=f"move {coins} from step {i}")

def moves(*steps):
    for i, step in enumerate(steps, 1):
        for coins in range(1, step + 1):
            yield move(steps, coins, i)

def show(*steps):
    rows = [f"step {i}: {'o' * step if step <= 60 else 'ooo...o'} ({step})" for i, step in enumerate(steps[:20], 1)]
    return "\n".join(rows + ["..."] * (len(steps) > 20))

@draws_board
def draw(*steps):
    return Heaps(steps, names="step", asks="Click a coin to move it, with all after it, to the step before.")
